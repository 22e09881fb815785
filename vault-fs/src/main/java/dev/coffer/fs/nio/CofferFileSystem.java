package dev.coffer.fs.nio;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.DamageReport;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.PathWalker;
import dev.coffer.fs.volume.PathWalker.Place;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.WholeFile;
import dev.coffer.fs.volume.Xattrs;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A volume as a {@code java.nio.file} file system. It tracks the channels, streams and watch
 * services opened through it, and closes them when it is closed.
 */
public final class CofferFileSystem extends FileSystem {
  private final Volume volume;
  private final URI location;
  private final Closeable lastToClose;
  private final PathWalker walker;
  private final FileStore store;
  private final FileLockTable locks = new FileLockTable();
  private final Watchers watchers = new Watchers();
  private final Set<Closeable> resources = ConcurrentHashMap.newKeySet();
  private final Object closing = new Object();
  private volatile boolean open = true;

  CofferFileSystem(Volume volume, URI location, Closeable lastToClose) {
    this.volume = volume;
    this.location = location;
    this.lastToClose = lastToClose;
    this.walker = new PathWalker(volume);
    this.store = new CofferFileStore(this, location.toString());
  }

  /**
   * Returns a file system over a volume that the caller still owns: closing it closes only what was
   * opened through it. The URIs of its paths cannot be resolved.
   */
  public static FileSystem over(Volume volume) {
    return new CofferFileSystem(volume, URI.create("volume:" + UUID.randomUUID()), () -> {});
  }

  /**
   * Returns the volume's own attributes for a path in a vault, which include more than any NIO view
   * does.
   */
  public static Attributes attributes(Path path, LinkOption... options) throws IOException {
    return PathTarget.at(path, options).attributes();
  }

  /**
   * Returns the extended attributes of a path in a vault. They are empty if the volume does not
   * support any.
   */
  public static Xattrs xattrs(Path path) throws IOException {
    PathTarget entry = PathTarget.at(path);
    return entry.volume().hasXattrs() ? new UserView(entry).all() : Xattrs.NONE;
  }

  /** Changes any number of extended attributes in one step. */
  public static void changeXattrs(Path path, Xattrs.Change change) throws IOException {
    new UserView(PathTarget.at(path)).change(change);
  }

  /** Gives a new copy its original's extended attributes, if both lie in vaults. */
  public static void copyXattrs(Path original, Path copy) throws IOException {
    if (original instanceof CofferPath && copy instanceof CofferPath) {
      new UserView(PathTarget.at(original)).copyTo(PathTarget.at(copy));
    }
  }

  /** Makes a file at a vault's path, as {@link Volume#createWhole} does. */
  public static void createWhole(Path path, WholeFile file) throws IOException {
    PathTarget parent = PathTarget.at(path.toAbsolutePath().resolveSibling(""));
    parent.fileSystem().requireWritable();
    Place made =
        parent.walk(
            above -> {
              try {
                Place place =
                    new Place(
                        PathTarget.directoryAt(above),
                        Name.of(String.valueOf(path.getFileName())),
                        null);
                parent.volume().createWhole(place.directory(), place.entry(), file);
                return place;
              } catch (FsException e) {
                throw e.errno() == Errno.ESTALE ? e : NioExceptions.of(e, path);
              }
            });
    parent.fileSystem().watchers().changed(made);
  }

  /** Fails if the last listing of a vault's directory had to leave entries out. */
  public static void requireAllListed(Path directory) throws IOException {
    if (directory instanceof CofferPath path) {
      PathTarget entry = PathTarget.at(path);
      int count = entry.volume().unlisted(entry.node());
      if (count > 0 && entry.volume() instanceof DamageReport report) {
        throw new FileSystemException(
            path.toString(),
            null,
            "entries left out: %s (%s)".formatted(count, report.describeUnlisted(entry.node())));
      } else if (count > 0) {
        throw new FileSystemException(
            path.toString(),
            null,
            "entries left out, as their stored names are damaged or they are not downloaded: "
                + count
                + "; 'coffer check' says more");
      }
    }
  }

  Volume volume() {
    return volume;
  }

  URI location() {
    return location;
  }

  FileLockTable locks() {
    return locks;
  }

  Watchers watchers() {
    return watchers;
  }

  FileStore store() {
    return store;
  }

  PathWalker walker() {
    requireOpen();
    return walker;
  }

  void requireOpen() {
    if (!open) {
      throw new ClosedFileSystemException();
    }
  }

  void requireWritable() {
    requireOpen();
    if (isReadOnly()) {
      throw new ReadOnlyFileSystemException();
    }
  }

  /**
   * Registers a resource to be closed with this file system. The resource calls {@link #forget} if
   * it is closed first.
   */
  <T extends Closeable> T track(T resource) throws IOException {
    resources.add(resource);
    if (!open) {
      resource.close();
      throw new ClosedFileSystemException();
    }
    return resource;
  }

  void forget(Closeable resource) {
    resources.remove(resource);
  }

  @Override
  public void close() throws IOException {
    synchronized (closing) {
      if (open) {
        open = false;
        List<Closeable> all = new ArrayList<>(resources);
        all.add(lastToClose);
        closeAll(all);
      }
    }
  }

  private static void closeAll(List<Closeable> all) throws IOException {
    IOException failure = null;
    for (Closeable resource : all) {
      try {
        resource.close();
      } catch (IOException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public FileSystemProvider provider() {
    return CofferProvider.shared();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public boolean isReadOnly() {
    return volume.isReadOnly();
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of(store);
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    if (volume.hasXattrs()) {
      return volume.hasModes()
          ? Set.of("basic", "owner", "posix", "user")
          : Set.of("basic", "user");
    }
    return volume.hasModes() ? Set.of("basic", "owner", "posix") : Set.of("basic");
  }

  @Override
  public Path getPath(String first, String... more) {
    if (more.length == 0) {
      return CofferPath.parse(this, first);
    }
    return CofferPath.parse(
        this,
        Stream.concat(Stream.of(first), Stream.of(more))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("/")));
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    int colon = syntaxAndPattern.indexOf(':');
    if (colon <= 0) {
      throw new IllegalArgumentException("Expected syntax:pattern");
    }
    String syntax = syntaxAndPattern.substring(0, colon);
    String text = syntaxAndPattern.substring(colon + 1);
    Pattern pattern =
        switch (syntax.toLowerCase(Locale.ROOT)) {
          case "glob" -> Glob.compile(text);
          case "regex" -> Pattern.compile(text);
          default -> throw new UnsupportedOperationException("Unknown syntax '" + syntax + "'");
        };
    return path -> pattern.matcher(path.toString()).matches();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    if (!volume.hasModes()) {
      throw new UnsupportedOperationException("The vault's storage keeps no owners");
    }
    return volume.principalLookup();
  }

  @Override
  public WatchService newWatchService() throws IOException {
    return track(new CofferWatchService(this));
  }

  @Override
  public String toString() {
    return new CofferUri(location, "/").toUri().toString();
  }
}
