package dev.coffer.fs.reverse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plain folder through {@code java.nio}, which reaches files only by whole paths. It checks
 * the path for symbolic links before and after each call, so it misses only a link that appears and
 * disappears in between.
 */
final class PortableSource implements PlainSource {
  private static final String UNIX = "unix:mode,dev,ino,uid,gid,ctime,size,lastModifiedTime";

  private final Path root;
  private final @Nullable Object rootKey;

  PortableSource(Path root) throws IOException {
    this.root = root;
    this.rootKey = basicsOf(root).fileKey();
  }

  static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static BasicFileAttributes basicsOf(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
  }

  static PlainStat statOf(Path path) throws IOException {
    if (hasModes(path)) {
      Map<String, Object> unix = Files.readAttributes(path, UNIX, NOFOLLOW_LINKS);
      Function<String, Object> get = name -> requireNonNull(unix.get(name));
      int mode = (Integer) get.apply("mode");
      return new PlainStat(
          Type.of((mode >> 12) & 15),
          (Long) get.apply("dev"),
          (Long) get.apply("ino"),
          (Long) get.apply("size"),
          mode & 07777,
          (Integer) get.apply("uid"),
          (Integer) get.apply("gid"),
          ((FileTime) get.apply("lastModifiedTime")).toInstant(),
          ((FileTime) get.apply("ctime")).toInstant());
    }
    BasicFileAttributes basics = basicsOf(path);
    Instant modified = basics.lastModifiedTime().toInstant();
    int mode = basics.isDirectory() ? 0755 : 0644;
    return new PlainStat(typeOf(path, basics), 0, 0, basics.size(), mode, 0, 0, modified, modified);
  }

  private static Type typeOf(Path path, BasicFileAttributes basics) throws IOException {
    if (basics.isSymbolicLink()) {
      return Type.LINK;
    }
    return FileKinds.isSpecial(path, basics)
        ? Type.SPECIAL
        : basics.isDirectory() ? Type.DIRECTORY : Type.FILE;
  }

  private Path resolve(String path) {
    return root.resolve(ByteNames.pathOf(root.getFileSystem(), path));
  }

  private <T> T at(String path, boolean enters, Io.Function<Path, T> call) throws FsException {
    try {
      Path entry = resolve(path);
      Path last = enters || path.isEmpty() ? entry : requireNonNull(entry.getParent());
      requireDirectoriesTo(last);
      T result = call.apply(entry);
      requireDirectoriesTo(last);
      return result;
    } catch (InvalidPathException e) {
      throw new FsException(Errno.ENOENT);
    } catch (IOException e) {
      throw withoutPath(e);
    }
  }

  private void requireDirectoriesTo(Path last) throws IOException {
    // A disk that was unmounted leaves an empty folder, which would empty the backup too.
    if (!Objects.equals(basicsOf(root).fileKey(), rootKey)) {
      throw new FsException(Errno.ENOENT);
    }
    Path at = root;
    for (int i = root.getNameCount(); i < last.getNameCount(); i++) {
      at = at.resolve(last.getName(i));
      if (typeOf(at, basicsOf(at)) != Type.DIRECTORY) {
        throw new FsException(Errno.ENOTDIR);
      }
    }
  }

  /** Returns only the errno of a failure, since the JDK's exceptions contain the clear path. */
  private static FsException withoutPath(IOException e) {
    return new FsException(
        e instanceof NotLinkException ? Errno.EINVAL : StorageErrors.translate("", e).errno());
  }

  @Override
  public PlainStat stat(String path) throws FsException {
    return at(path, false, PortableSource::statOf);
  }

  @Override
  public List<Listed> list(String directory) throws FsException {
    return at(
        directory,
        true,
        folder -> {
          List<Listed> listed = new ArrayList<>();
          try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
              Path name = entry.getFileName();
              listed.add(new Listed(ByteNames.textOf(name), Type.UNKNOWN, isText(name)));
            }
          } catch (DirectoryIteratorException e) {
            throw e.getCause();
          }
          return listed;
        });
  }

  /**
   * Tells whether a path has a text of its own. On Linux every path has; a name on Windows may hold
   * half of a surrogate pair.
   */
  private static boolean isText(Path path) {
    String text = ByteNames.textOf(path);
    try {
      return text.indexOf('\uFFFD') < 0
          ? UTF_8.newEncoder().canEncode(text)
          : path.equals(ByteNames.pathOf(path.getFileSystem(), text));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  @Override
  public String readLink(String path) throws FsException {
    Path target = at(path, false, Files::readSymbolicLink);
    if (!isText(target)) {
      throw new FsException(Errno.EILSEQ);
    }
    return ByteNames.textOf(target).replace(root.getFileSystem().getSeparator(), "/");
  }

  @Override
  public boolean isReadable(String path) throws FsException {
    return at(path, false, Files::isReadable);
  }

  @Override
  public File open(String path) throws FsException {
    statOfFile(path); // Opening a pipe would block.
    FileChannel channel;
    try {
      Path file = resolve(path);
      channel = FileChannel.open(file, FileKinds.refusingLinks(file, READ));
    } catch (IOException e) {
      throw withoutPath(e);
    }
    try {
      return new Opened(channel, statOfFile(path));
    } catch (FsException e) {
      close(channel);
      throw e;
    }
  }

  private PlainStat statOfFile(String path) throws FsException {
    PlainStat stat = stat(path);
    if (stat.type() != Type.FILE) {
      throw new FsException(Errno.ESTALE);
    }
    return stat;
  }

  private static void close(FileChannel channel) throws FsException {
    try {
      channel.close();
    } catch (IOException e) {
      throw withoutPath(e);
    }
  }

  @Override
  public void close() {
    // It holds nothing open.
  }

  private record Opened(FileChannel channel, @Override PlainStat stat) implements File {
    @Override
    public void read(long position, ByteBuffer into) throws FsException {
      long start = position - into.position();
      try {
        while (into.hasRemaining()) {
          if (channel.read(into, start + into.position()) < 0) {
            return;
          }
        }
      } catch (IOException e) {
        throw withoutPath(e);
      }
    }

    @Override
    public void close() throws FsException {
      PortableSource.close(channel);
    }
  }
}
