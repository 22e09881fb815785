package dev.coffer.fs.linux;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.Os;
import java.time.Instant;

/** Linux's system calls that take a path, and their flags on x86-64 and ARM64. */
public final class Linux {
  private static final String PROCESSOR = System.getProperty("os.arch");
  private static final boolean IS_ARM = PROCESSOR.equals("aarch64");

  public static final int AT_FDCWD = -100;
  public static final int O_NOCTTY = 0400;
  public static final int O_NONBLOCK = 04000;
  public static final int O_DIRECTORY = IS_ARM ? 040000 : 0200000;
  public static final int O_NOFOLLOW = IS_ARM ? 0100000 : 0400000;
  public static final int O_PATH = 010000000;

  static final int O_RDWR = 02;
  static final int O_CREAT = 0100;
  static final int O_EXCL = 0200;
  static final int O_CLOEXEC = 02000000;
  static final int AT_SYMLINK_NOFOLLOW = 0x100;

  private static final int AT_REMOVEDIR = 0x200;
  private static final int R_OK = 4;
  private static final int RENAME_NOREPLACE = 1;
  private static final int RENAME_EXCHANGE = 2;

  private Linux() {}

  /**
   * Loads the C library, and tells whether these calls are available. {@code statx} needs glibc
   * 2.28, and {@code getdents64} 2.30.
   */
  public static boolean worksHere() {
    if (!Os.LINUX.isCurrent() || !(IS_ARM || PROCESSOR.equals("amd64"))) {
      return false;
    }
    try {
      // A function that the library lacks fails only when it is called.
      return LinuxLibc.C.getdents64(-1, 0, 0) < 0 && Statx.ifExists(AT_FDCWD, "/", 0) != null;
    } catch (LinkageError | FsException tooOldOrForbidden) {
      return false;
    }
  }

  /**
   * Overwrites the names, listings and content that this thread's calls have left in its scratch
   * memory, which lasts as long as the thread. Callers that work on plaintext need this.
   */
  public static void wipeScratch() {
    Scratch.ofThread().wipe();
  }

  public static boolean isReadable(int directory, byte[] name) throws FsException {
    return LinuxLibc.C.faccessat(directory, Scratch.ofThread().path(name), R_OK, 0) == 0;
  }

  public static byte[] readLink(int directory, byte[] name) throws FsException {
    Scratch.Area target = Scratch.ofThread().result;
    long path = Scratch.ofThread().path(name);
    long length;
    do {
      length = LinuxLibc.C.readlinkat(directory, path, target.address, target.size);
    } while (LinuxLibc.mustRepeat(length));
    if (length == target.size) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    return target.copy(0, (int) length);
  }

  /** Removes a file or an empty directory. */
  static void remove(String name) throws FsException {
    long path = Scratch.ofThread().path(name);
    int result;
    do {
      result = LinuxLibc.C.unlinkat(AT_FDCWD, path, 0);
      if (result < 0 && LinuxLibc.failedWith(Errno.EISDIR)) {
        result = LinuxLibc.C.unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
      }
    } while (LinuxLibc.mustRepeat(result));
  }

  /** Sets both times, without following a link. */
  static void setTimes(String name, Instant accessed, Instant modified) throws FsException {
    Scratch.Area times = Scratch.ofThread().result;
    putTime(times, 0, accessed);
    putTime(times, 2 * Long.BYTES, modified);
    long path = Scratch.ofThread().path(name);
    while (LinuxLibc.mustRepeat(
        LinuxLibc.C.utimensat(AT_FDCWD, path, times.address, AT_SYMLINK_NOFOLLOW))) {}
  }

  private static void putTime(Scratch.Area times, int at, Instant time) {
    times.bytes.putLong(at, time.getEpochSecond());
    times.bytes.putLong(at + Long.BYTES, time.getNano());
  }

  /** Renames unless {@code to} exists. A file system that cannot do that answers {@code EINVAL}. */
  static void renameNoReplace(String from, String to) throws FsException {
    rename(from, to, RENAME_NOREPLACE);
  }

  /** Swaps two paths. A file system that cannot do that answers {@code EINVAL}. */
  static void exchange(String one, String other) throws FsException {
    rename(one, other, RENAME_EXCHANGE);
  }

  private static void rename(String from, String to, int flags) throws FsException {
    long source = Scratch.ofThread().path(from);
    long target = Scratch.ofThread().secondPath(to);
    while (LinuxLibc.mustRepeat(
        LinuxLibc.C.renameat2(AT_FDCWD, source, AT_FDCWD, target, flags))) {}
  }

  /** Syncs the whole file system that holds a folder. */
  static void syncFileSystem(String folder) throws FsException {
    Descriptor open = Descriptor.open(AT_FDCWD, folder, O_DIRECTORY);
    try {
      while (open.use(number -> LinuxLibc.mustRepeat(LinuxLibc.C.syncfs(number)))) {}
    } finally {
      open.drop();
    }
  }
}
