package dev.coffer.fs.linux;

import static dev.coffer.fs.linux.LinuxLibc.C;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A view of {@code struct statx}, whose layout is the same on every processor. It reads the
 * thread's scratch memory, so it is valid only until that thread's next system call.
 */
public final class Statx {
  public static final int AT_NO_AUTOMOUNT = 0x800;

  /** Makes the empty name stand for the descriptor itself. */
  public static final int AT_EMPTY_PATH = 0x1000;

  private static final int STATX_SIZE = 0x200;
  private static final int STATX_BASIC_STATS = 0x7ff;
  private static final int STATX_BTIME = 0x800;

  private final ByteBuffer fields;

  private Statx(ByteBuffer fields) {
    this.fields = fields;
  }

  /** Follows no link at the end of {@code name}, and returns null if nothing is there. */
  static @Nullable Statx ifExists(int directory, String name, int flags) throws FsException {
    return at(directory, Scratch.ofThread().path(name), flags);
  }

  /**
   * Asks for an open file's size alone. After a read, a FUSE mount would need a round trip to tell
   * the time of access.
   */
  static long sizeOf(int descriptor) throws FsException {
    Statx stat = at(descriptor, Scratch.ofThread().path(""), AT_EMPTY_PATH, STATX_SIZE);
    if (stat == null) {
      throw new FsException(Errno.ENOENT);
    }
    return stat.size();
  }

  private static @Nullable Statx at(int directory, long path, int flags) throws FsException {
    return at(directory, path, flags, STATX_BASIC_STATS | STATX_BTIME);
  }

  private static @Nullable Statx at(int directory, long path, int flags, int mask)
      throws FsException {
    Scratch scratch = Scratch.ofThread();
    int all = flags | Linux.AT_SYMLINK_NOFOLLOW;
    int result;
    do {
      result = C.statx(directory, path, all, mask, scratch.result.address);
      if (result < 0 && LinuxLibc.failedWith(Errno.ENOENT)) {
        return null;
      }
    } while (LinuxLibc.mustRepeat(result));
    return new Statx(scratch.result.bytes);
  }

  public static Statx of(int directory, String name, int flags) throws FsException {
    return of(directory, name.getBytes(UTF_8), flags);
  }

  /** Takes a name that need not be UTF-8. */
  public static Statx of(int directory, byte[] name, int flags) throws FsException {
    Statx stat = at(directory, Scratch.ofThread().path(name), flags);
    if (stat == null) {
      throw new FsException(Errno.ENOENT);
    }
    return stat;
  }

  /** Returns the top four bits of the mode, as a listing gives them too. */
  public int type() {
    return fields.getChar(0x1c) >> 12;
  }

  public int permissions() {
    return fields.getChar(0x1c) & 07777;
  }

  int links() {
    return fields.getInt(0x10);
  }

  public int uid() {
    return fields.getInt(0x14);
  }

  public int gid() {
    return fields.getInt(0x18);
  }

  public long inode() {
    return fields.getLong(0x20);
  }

  public long size() {
    return fields.getLong(0x28);
  }

  /** Returns the major and minor number as one. */
  public long device() {
    return fields.getLong(0x88);
  }

  Instant accessed() {
    return timeAt(0x40);
  }

  /** Is the mtime where the file system keeps no time of birth. */
  Instant created() {
    return (fields.getInt(0) & STATX_BTIME) != 0 ? timeAt(0x50) : modified();
  }

  public Instant changed() {
    return timeAt(0x60);
  }

  public Instant modified() {
    return timeAt(0x70);
  }

  /** Some file systems keep times that lie beyond Java's. */
  private Instant timeAt(int at) {
    long seconds = Math.min(fields.getLong(at), Instant.MAX.getEpochSecond() - 1);
    return Instant.ofEpochSecond(
        Math.max(seconds, Instant.MIN.getEpochSecond()), fields.getInt(at + 8));
  }
}
