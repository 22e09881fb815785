package dev.coffer.fs.linux;

import static dev.coffer.fs.linux.Linux.AT_FDCWD;
import static dev.coffer.fs.linux.Linux.O_CREAT;
import static dev.coffer.fs.linux.Linux.O_EXCL;
import static dev.coffer.fs.linux.Linux.O_NOFOLLOW;
import static dev.coffer.fs.linux.Linux.O_RDWR;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.Times;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FolderStore} that makes its most frequent calls itself. A stat through {@code java.nio}
 * costs three times the kernel's work, and more for a missing file.
 *
 * <p>It holds no descriptor of the folder, which would keep a disk from being ejected.
 */
public final class LinuxStore extends LazyLinuxStore {
  private static final int DT_DIR = 4;
  private static final int DT_REG = 8;

  private final String root;

  private record Key(long device, long inode) {}

  /** Takes the real path of an existing folder, if {@link Linux#worksHere}. */
  public LinuxStore(Path root) {
    super(root);
    this.root = root.toString();
  }

  private String resolve(String path) {
    return path.isEmpty() ? root : root + "/" + path;
  }

  static FsException withPath(String path, FsException failure) {
    String message = failure.getMessage() + " (stored as " + path + ")";
    return new FsException(failure.errno(), message, failure);
  }

  @Override
  public @Nullable Stat stat(String path) throws FsException {
    try {
      Statx found = Statx.ifExists(AT_FDCWD, resolve(path), 0);
      return found == null ? null : statOf(found);
    } catch (FsException e) {
      throw withPath(path, e);
    }
  }

  private static Stat statOf(Statx found) {
    return new Stat(
        switch (found.type()) {
          case DT_REG -> Stat.Type.FILE;
          case DT_DIR -> Stat.Type.FOLDER;
          default -> Stat.Type.OTHER;
        },
        new Key(found.device(), found.inode()),
        found.inode(),
        found.size(),
        found.links(),
        found.permissions(),
        found.uid(),
        found.gid(),
        found.accessed(),
        found.modified(),
        found.changed(),
        found.created());
  }

  @Override
  public List<String> list(String folder) throws FsException {
    return listBySystemCalls(folder);
  }

  @Override
  public StoreFile open(String path, boolean writable) throws FsException {
    try {
      int flags = O_NOFOLLOW | (writable ? O_RDWR : 0);
      return new LinuxFile(path, Descriptor.open(AT_FDCWD, resolve(path), flags));
    } catch (FsException e) {
      if (writable && e.errno() == Errno.EACCES) {
        return super.open(path, true); // It may only lack read permission.
      }
      throw withPath(path, e);
    }
  }

  @Override
  public StoreFile create(String path, int mode) throws FsException {
    int permissions = mode == UNSET || mode == INHERIT ? 0666 : mode & 0777;
    Descriptor made;
    try {
      made = Descriptor.open(AT_FDCWD, resolve(path), O_RDWR | O_CREAT | O_EXCL, permissions);
    } catch (FsException e) {
      throw withPath(path, e);
    }
    return inheritIfAsked(path, mode, new LinuxFile(path, made));
  }

  @Override
  public void renameExclusive(String from, String to, boolean isContended) throws FsException {
    try {
      Linux.renameNoReplace(resolve(from), resolve(to));
    } catch (FsException e) {
      if (e.errno() == Errno.EEXIST || e.errno() == Errno.ENOENT) {
        throw withPath(from, e);
      }
      // NFS and most FUSE file systems lack the flag. Any other failure will recur in the fallback.
      super.renameExclusive(from, to, isContended);
    }
  }

  @Override
  public void exchange(String one, String other) throws FsException {
    try {
      Linux.exchange(resolve(one), resolve(other));
    } catch (FsException e) {
      throw withPath(one, e);
    }
  }

  @Override
  public void remove(String path) throws FsException {
    try {
      Linux.remove(resolve(path));
    } catch (FsException e) {
      // POSIX specifies EPERM for unlinking a folder, and allows EEXIST for one that is not empty.
      if (e.errno() != Errno.EPERM && e.errno() != Errno.EEXIST) {
        throw withPath(path, e);
      }
      super.remove(path);
    }
  }

  @Override
  public void sync(String path) throws FsException {
    Descriptor open;
    try {
      open = Descriptor.open(AT_FDCWD, resolve(path), O_NOFOLLOW | Linux.O_NONBLOCK);
    } catch (FsException e) {
      if (e.errno() == Errno.ENOENT) {
        throw withPath(path, e);
      }
      super.sync(path); // It may only lack read permission.
      return;
    }
    try (StoreFile file = new LinuxFile(path, open)) {
      file.sync();
    } catch (FsException e) {
      // Some network file systems have no sync for folders, and say so with EINVAL.
      e.rethrowUnless(Errno.EINVAL, Errno.ENOTSUP);
      Stat stat = stat(path);
      if (stat == null || !stat.isFolder()) {
        throw e;
      }
    }
  }

  /**
   * Sets the atime and the mtime together, even if only one changes: a drive on libfuse 2 may
   * ignore a call for just one, and report success.
   */
  @Override
  public void setTimes(String path, Times times) throws FsException {
    Instant accessed = times.accessed();
    Instant modified = times.modified();
    try {
      if (accessed != null && modified != null) {
        Linux.setTimes(resolve(path), accessed, modified);
      } else if (accessed != null || modified != null) {
        Statx was = Statx.of(AT_FDCWD, resolve(path), 0);
        Linux.setTimes(
            resolve(path),
            requireNonNullElse(accessed, was.accessed()),
            requireNonNullElse(modified, was.modified()));
      }
    } catch (FsException e) {
      throw withPath(path, e);
    }
  }
}
