package dev.coffer.fs.foreign.base;

import dev.coffer.fs.volume.SpecialFile;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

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

  /** Returns null unless this is a pipe or a socket. */
  @Nullable SpecialFile special() {
    boolean isSpecial = type == Type.PIPE || type == Type.SOCKET;
    return isSpecial ? new SpecialFile(type == Type.SOCKET, mode) : null;
  }

  public Metadata as(Type clearType, long clearSize) {
    return new Metadata(
        clearType, device, inode, clearSize, mode, links, uid, gid, accessed, modified, changed);
  }
}
