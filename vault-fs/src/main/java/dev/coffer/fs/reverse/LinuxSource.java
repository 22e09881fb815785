package dev.coffer.fs.reverse;

import static dev.coffer.fs.reverse.Descriptor.C;
import static dev.coffer.fs.reverse.Descriptor.checked;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.frontend.Os;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Opens a path one name at a time, each relative to the last and never through a link. Whoever can
 * write to the folder can therefore neither lead it outside nor make it wait on a pipe.
 */
final class LinuxSource implements Source {
  private static final String PROCESSOR = System.getProperty("os.arch");
  private static final boolean IS_ARM = PROCESSOR.equals("aarch64");
  private static final int O_NOCTTY = 0400;
  private static final int O_NONBLOCK = 04000;
  private static final int O_DIRECTORY = IS_ARM ? 040000 : 0200000;
  private static final int O_NOFOLLOW = IS_ARM ? 0100000 : 0400000;
  private static final int O_CLOEXEC = 02000000;
  private static final int O_PATH = 010000000;
  private static final int TO_LIST = O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  private static final int TO_PASS = TO_LIST | O_PATH;
  private static final int TO_READ = O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
  private static final int AT_FDCWD = -100;
  private static final int AT_SYMLINK_NOFOLLOW = 0x100;
  private static final int AT_NO_AUTOMOUNT = 0x800;
  private static final int AT_EMPTY_PATH = 0x1000;
  private static final int STATX_BASIC_STATS = 0x7ff;
  private static final int STATX_SIZE = 256;
  private static final int R_OK = 4;
  private static final int PATH_MAX = 4096;
  private static final int LISTING_ROOM = 4096;

  private final Descriptor root;

  private interface AtEntry<T> {
    T call(int directory, String name) throws FsException;
  }

  LinuxSource(Path folder) throws FsException {
    root = Descriptor.open(AT_FDCWD, folder.toString(), TO_PASS);
  }

  /** The constants above are those of two processors. The calls came with glibc 2.30. */
  static boolean worksHere() {
    if (!Os.LINUX.isCurrent() || !(IS_ARM || PROCESSOR.equals("amd64"))) {
      return false;
    }
    try {
      return C.statx(AT_FDCWD, "/", 0, STATX_BASIC_STATS, new byte[STATX_SIZE]) == 0;
    } catch (LinkageError tooOld) {
      return false;
    }
  }

  private <T> T at(String path, AtEntry<T> entry) throws FsException {
    Descriptor directory = root;
    try {
      int start = 0;
      for (int end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
        String name = path.substring(start, end);
        Descriptor next = directory.use(above -> Descriptor.open(above, name, TO_PASS));
        leave(directory);
        directory = next;
      }
      String name = path.isEmpty() ? "." : path.substring(start);
      return directory.use(above -> entry.call(above, name));
    } finally {
      leave(directory);
    }
  }

  private void leave(Descriptor directory) {
    if (directory != root) {
      directory.close();
    }
  }

  @Override
  public PlainStat stat(String path) throws FsException {
    return at(path, LinuxSource::statAt);
  }

  /** Reads {@code struct statx}, which is the same on every processor. */
  private static PlainStat statAt(int directory, String name) throws FsException {
    byte[] bytes = new byte[STATX_SIZE];
    int flags = AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT | AT_EMPTY_PATH;
    checked(() -> C.statx(directory, name, flags, STATX_BASIC_STATS, bytes));
    ByteBuffer stat = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    int mode = stat.getChar(0x1c);
    return new PlainStat(
        Type.of(mode >> 12),
        stat.getLong(0x20),
        stat.getLong(0x28),
        mode & 07777,
        stat.getInt(0x14),
        stat.getInt(0x18),
        timeAt(stat, 0x70),
        timeAt(stat, 0x60));
  }

  /** Some file systems keep times that lie beyond Java's. */
  private static Instant timeAt(ByteBuffer stat, int at) {
    long seconds = Math.min(stat.getLong(at), Instant.MAX.getEpochSecond());
    return Instant.ofEpochSecond(
        Math.max(seconds, Instant.MIN.getEpochSecond()), stat.getInt(at + 8));
  }

  @Override
  public List<Listed> list(String directory) throws FsException {
    try (Descriptor open = at(directory, (above, name) -> Descriptor.open(above, name, TO_LIST))) {
      return open.use(LinuxSource::readEntries);
    }
  }

  /** Reads {@code struct linux_dirent64}: its length is at 16, the type at 18, the name at 19. */
  private static List<Listed> readEntries(int directory) throws FsException {
    List<Listed> entries = new ArrayList<>();
    byte[] bytes = new byte[LISTING_ROOM];
    ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    for (long end; (end = checked(() -> C.getdents64(directory, bytes, bytes.length))) > 0; ) {
      for (int at = 0; at < end; at += fields.getChar(at + 16)) {
        int length = 0;
        while (bytes[at + 19 + length] != 0) {
          length++;
        }
        String name = new String(bytes, at + 19, length, UTF_8);
        if (!name.equals(".") && !name.equals("..")) {
          entries.add(
              new Listed(name, Type.of(bytes[at + 18]), spells(name, bytes, at + 19, length)));
        }
      }
    }
    return entries;
  }

  private static boolean spells(String text, byte[] bytes, int at, int length) {
    byte[] encoded = text.getBytes(UTF_8);
    return Arrays.equals(encoded, 0, encoded.length, bytes, at, at + length);
  }

  @Override
  public String readLink(String path) throws FsException {
    byte[] bytes = new byte[PATH_MAX];
    int length =
        at(
            path,
            (above, name) -> (int) checked(() -> C.readlinkat(above, name, bytes, bytes.length)));
    String target = new String(bytes, 0, length, UTF_8);
    if (length == bytes.length) {
      throw new FsException(Errno.ENAMETOOLONG);
    } else if (!spells(target, bytes, 0, length)) {
      throw new FsException(Errno.EILSEQ);
    }
    return target;
  }

  /** A link that was swapped in is followed here, but that opens and reveals nothing. */
  @Override
  public boolean isReadable(String path) throws FsException {
    return at(path, (above, name) -> C.faccessat(above, name, R_OK, 0) == 0);
  }

  @Override
  public File open(String path) throws FsException {
    Descriptor file = at(path, (above, name) -> Descriptor.open(above, name, TO_READ));
    try {
      PlainStat stat = file.use(number -> statAt(number, ""));
      if (stat.type() != Type.FILE) {
        throw new FsException(Errno.ESTALE);
      }
      return new Opened(file, stat);
    } catch (FsException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public void close() {
    root.close();
  }

  private record Opened(Descriptor file, @Override PlainStat stat) implements File {
    @Override
    public void read(long position, ByteBuffer into) throws FsException {
      long start = position - into.position();
      while (into.hasRemaining()) {
        long at = start + into.position();
        long count = file.use(number -> checked(() -> C.pread(number, into, into.remaining(), at)));
        if (count == 0) {
          return;
        }
        into.position(into.position() + (int) count);
      }
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
