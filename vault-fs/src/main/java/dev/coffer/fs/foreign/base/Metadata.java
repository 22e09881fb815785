package dev.coffer.fs.foreign.base;

import java.time.Instant;

/**
 * The state of an entry.
 *
 * @param inode 0 where the storage has no inode numbers
 * @param mode the twelve permission bits
 */
public record Metadata(
    Type type,
    long device,
    long inode,
    long size,
    int mode,
    int links,
    int uid,
    int gid,
    Instant accessed,
    Instant modified,
    Instant changed) {

  /** What an entry is. */
  public enum Type {
    FILE,
    DIRECTORY,
    LINK,
    PIPE,
    SOCKET,
    /** A device, or a junction on Windows. */
    OTHER;

    static Type ofUnixMode(int mode) {
      return switch ((mode >> 12) & 15) {
        case 1 -> PIPE;
        case 4 -> DIRECTORY;
        case 8 -> FILE;
        case 10 -> LINK;
        case 12 -> SOCKET;
        default -> OTHER;
      };
    }
  }

  public Metadata as(Type clearType, long clearSize) {
    return new Metadata(
        clearType, device, inode, clearSize, mode, links, uid, gid, accessed, modified, changed);
  }
}
