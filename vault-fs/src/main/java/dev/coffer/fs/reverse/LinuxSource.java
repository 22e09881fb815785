package dev.coffer.fs.reverse;

import static dev.coffer.fs.linux.Linux.AT_FDCWD;
import static dev.coffer.fs.linux.Linux.O_DIRECTORY;
import static dev.coffer.fs.linux.Linux.O_NOCTTY;
import static dev.coffer.fs.linux.Linux.O_NOFOLLOW;
import static dev.coffer.fs.linux.Linux.O_NONBLOCK;
import static dev.coffer.fs.linux.Linux.O_PATH;

import dev.coffer.fs.linux.Descriptor;
import dev.coffer.fs.linux.Linux;
import dev.coffer.fs.linux.Statx;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads a plain folder through Linux's system calls. It opens a path one name at a time, each
 * relative to the last and never through a link. Someone who can write to the folder can therefore
 * neither redirect it outside nor make it block on a pipe.
 */
final class LinuxSource implements PlainSource {
  private static final int TO_LIST = O_DIRECTORY | O_NOFOLLOW;
  private static final int TO_PASS = TO_LIST | O_PATH;
  private static final int TO_READ = O_NOFOLLOW | O_NONBLOCK | O_NOCTTY;

  private final Descriptor root;

  private interface AtEntry<T> {
    T call(int directory, byte[] name) throws FsException;
  }

  LinuxSource(Path folder) throws FsException {
    root = Descriptor.open(AT_FDCWD, folder.toString(), TO_PASS);
  }

  private <T> T at(String path, AtEntry<T> entry) throws FsException {
    Descriptor directory = root;
    try {
      int start = 0;
      for (int end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
        byte[] name = ByteNames.toBytes(path.substring(start, end));
        Descriptor next = directory.use(above -> Descriptor.open(above, name, TO_PASS));
        leave(directory);
        directory = next;
      }
      byte[] name = ByteNames.toBytes(path.isEmpty() ? "." : path.substring(start));
      return directory.use(above -> entry.call(above, name));
    } catch (FsException e) {
      throw inPlainFolder(e);
    } finally {
      leave(directory);
      Linux.wipeScratch();
    }
  }

  /**
   * Translates a failure. Unexpected errnos become {@code EIO}, so that a network file system's
   * {@code ESTALE} is not taken for a deleted file.
   */
  private static FsException inPlainFolder(FsException e) {
    return switch (e.errno()) {
      case EPERM -> new FsException(Errno.EACCES);
      case EACCES, ENOENT, ENOTDIR, EINVAL, EMFILE, ENAMETOOLONG, ELOOP, EBADF -> e;
      default -> new FsException(Errno.EIO, e.getMessage() + " (in the plain folder)", e);
    };
  }

  private void leave(Descriptor directory) {
    if (directory != root) {
      directory.drop();
    }
  }

  @Override
  public PlainStat stat(String path) throws FsException {
    return at(path, LinuxSource::statAt);
  }

  private static PlainStat statAt(int directory, byte[] name) throws FsException {
    Statx stat = Statx.of(directory, name, Statx.AT_NO_AUTOMOUNT | Statx.AT_EMPTY_PATH);
    return new PlainStat(
        Type.of(stat.type()),
        stat.device(),
        stat.inode(),
        stat.size(),
        stat.permissions(),
        stat.uid(),
        stat.gid(),
        stat.modified(),
        stat.changed());
  }

  @Override
  public List<Listed> list(String directory) throws FsException {
    Descriptor open = at(directory, (above, name) -> Descriptor.open(above, name, TO_LIST));
    try {
      return open.list(LinuxSource::listed);
    } catch (FsException e) {
      throw inPlainFolder(e);
    } finally {
      open.drop();
      Linux.wipeScratch();
    }
  }

  private static Listed listed(byte[] bytes, int type) {
    return new Listed(ByteNames.toText(bytes), Type.of(type), /* isText= */ true);
  }

  @Override
  public String readLink(String path) throws FsException {
    return ByteNames.toText(at(path, Linux::readLink));
  }

  /**
   * Tells whether the entry is readable. This call follows a link that was swapped in, but opens
   * and reveals nothing.
   */
  @Override
  public boolean isReadable(String path) throws FsException {
    return at(path, Linux::isReadable);
  }

  @Override
  public File open(String path) throws FsException {
    Descriptor file = at(path, (above, name) -> Descriptor.open(above, name, TO_READ));
    PlainStat stat;
    try {
      stat = file.use(number -> statAt(number, new byte[0]));
    } catch (FsException e) {
      file.drop();
      throw inPlainFolder(e);
    }
    if (stat.type() != Type.FILE) {
      file.drop();
      throw new FsException(Errno.ESTALE);
    }
    return new Opened(file, stat);
  }

  @Override
  public void close() {
    root.drop();
  }

  private record Opened(Descriptor file, @Override PlainStat stat) implements File {
    @Override
    public void read(long position, ByteBuffer into) throws FsException {
      try {
        file.readDirect(position, into);
      } catch (FsException e) {
        throw inPlainFolder(e);
      }
    }

    @Override
    public void close() {
      file.drop();
    }
  }
}
