package dev.coffer.fs.volume;

/**
 * Something in a vault that its user should know of, for as long as it lasts.
 *
 * @param path the clear path, which must reach no log
 */
public record Event(Type kind, String path) {
  /** What is the matter. */
  public enum Type {
    /** The vault's folder cannot be reached. */
    STORAGE_GONE,
    DAMAGED,
    /** The sync client has not delivered it, or keeps it only online. */
    NOT_DOWNLOADED,
    /** The path is that of a second version, which is shown beside the first. */
    CONFLICT,
    /** The directory has stored entries that cannot be shown. */
    UNKNOWN_ENTRY,
    /** The disk was full, so the oldest part of history was deleted. The path is {@code /}. */
    HISTORY_GIVEN_UP,
    /** It was deleted or replaced, and history could not keep it. */
    NOT_KEPT_IN_HISTORY,
    /** A program was told that it is deleted, but the deletion failed. */
    NOT_DELETED,
    /** A reverse view cannot read it. */
    UNREADABLE,
    /** A reverse view leaves it out, since another name beside it is the same in NFC. */
    NAME_COLLISION,
    /** A reverse view leaves it out, since its name or its target is not valid Unicode. */
    BAD_ENCODING,
    /** A reverse view leaves it out, since it is a pipe, a socket, a device or another view. */
    SPECIAL_FILE
  }
}
