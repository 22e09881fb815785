package dev.coffer.fs.foreign.base;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.system.FileKinds;
import dev.coffer.fs.transfer.XattrAccess;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A place in another tool's folder, where nothing is trusted. Only regular files and directories
 * are opened, and only if no symbolic link lies on the way to them. Java cannot check and open in
 * one step, so a program that swaps an entry between the two goes unnoticed.
 *
 * <p>No exception names the path, since some vaults store their names in the clear.
 */
public final class StoredPath {
  private static final String UNIX =
      "unix:mode,dev,ino,nlink,uid,gid,ctime,size,lastAccessTime,lastModifiedTime";
  private final Path path;

  /** Takes a real path. */
  public StoredPath(Path path) {
    this.path = path;
  }

  public Path path() {
    return path;
  }

  public StoredPath resolve(String name) {
    return new StoredPath(path.resolve(name));
  }

  public String name() {
    return String.valueOf(path.getFileName());
  }

  /** Returns the name's exact bytes. */
  public byte[] nameBytes() {
    return ByteNames.toBytes(ByteNames.textOf(requireNonNull(path.getFileName())));
  }

  boolean hasModes() {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  static <T> T call(Io.Supplier<T> call) throws FsException {
    try {
      return call.get();
    } catch (FsException e) {
      throw e;
    } catch (IOException e) {
      throw new FsException(StorageErrors.translate("", e).errno());
    }
  }

  /** Follows no link at the path's end. */
  public Metadata stat() throws FsException {
    return call(() -> hasModes() ? unixStat() : basicStat());
  }

  /** Tells whether an entry of this type is there. */
  public boolean is(Metadata.Type type) throws FsException {
    try {
      return stat().type() == type;
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOENT, Errno.ENOTDIR, Errno.ENAMETOOLONG);
      return false;
    }
  }

  private Metadata unixStat() throws IOException {
    Map<String, Object> unix = Files.readAttributes(path, UNIX, NOFOLLOW_LINKS);
    Function<String, Object> get = name -> requireNonNull(unix.get(name));
    int mode = (Integer) get.apply("mode");
    return new Metadata(
        Metadata.Type.ofUnixMode(mode),
        (Long) get.apply("dev"),
        (Long) get.apply("ino"),
        (Long) get.apply("size"),
        mode & 07777,
        (Integer) get.apply("nlink"),
        (Integer) get.apply("uid"),
        (Integer) get.apply("gid"),
        ((FileTime) get.apply("lastAccessTime")).toInstant(),
        ((FileTime) get.apply("lastModifiedTime")).toInstant(),
        ((FileTime) get.apply("ctime")).toInstant());
  }

  private Metadata basicStat() throws IOException {
    var found = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    Metadata.Type type = found.isDirectory() ? Metadata.Type.DIRECTORY : Metadata.Type.FILE;
    if (found.isSymbolicLink()) {
      type = Metadata.Type.LINK;
    } else if (FileKinds.isSpecial(path, found)) {
      type = Metadata.Type.OTHER;
    }
    Instant accessed = found.lastAccessTime().toInstant();
    Instant modified = found.lastModifiedTime().toInstant();
    int mode = found.isDirectory() ? 0755 : 0644;
    return new Metadata(type, 0, 0, found.size(), mode, 1, 0, 0, accessed, modified, modified);
  }

  private Metadata require(Metadata.Type type) throws FsException {
    Path parent = path.getParent();
    Metadata found = stat();
    if (found.type() != type || (parent != null && !call(parent::toRealPath).equals(parent))) {
      throw Entry.damage("a link or a special file stands in its place");
    }
    return found;
  }

  public List<StoredPath> list() throws FsException {
    require(Metadata.Type.DIRECTORY);
    return call(
        () -> {
          List<StoredPath> children = new ArrayList<>();
          try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            entries.forEach(entry -> children.add(new StoredPath(entry)));
          } catch (DirectoryIteratorException e) {
            throw e.getCause();
          }
          return children;
        });
  }

  public StoredFile open() throws FsException {
    return new StoredFile(this);
  }

  FileChannel openChannel() throws FsException {
    require(Metadata.Type.FILE);
    return call(
        () -> FileChannel.open(path, FileKinds.refusingLinks(path, StandardOpenOption.READ)));
  }

  /** Returns the file's first bytes, or fewer if it is shorter. */
  public byte[] readStart(int length) throws FsException {
    try (StoredFile file = open()) {
      return file.readStart((int) Math.min(length, file.size()));
    }
  }

  /** Returns the whole file, or null if no regular file of at most {@code limit} bytes is there. */
  public byte @Nullable [] readIfSmall(int limit) throws FsException {
    if (!is(Metadata.Type.FILE)) {
      return null;
    }
    try (StoredFile file = open()) {
      return file.size() > limit ? null : file.readStart((int) file.size());
    }
  }

  /** Returns a link's stored target, with {@code /} between its names. */
  public String readLink() throws FsException {
    require(Metadata.Type.LINK);
    String target = ByteNames.textOf(call(() -> Files.readSymbolicLink(path)));
    return target.replace(path.getFileSystem().getSeparator(), "/");
  }

  /** Returns the stored extended attributes. Only files and directories have any. */
  public Map<String, byte[]> xattrs() throws FsException {
    Metadata.Type type = stat().type();
    if (type != Metadata.Type.FILE && type != Metadata.Type.DIRECTORY) {
      return Map.of();
    }
    return call(() -> XattrAccess.of(path).read(path));
  }
}
