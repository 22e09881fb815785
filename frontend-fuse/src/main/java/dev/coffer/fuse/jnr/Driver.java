package dev.coffer.fuse.jnr;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.XattrDialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import org.jspecify.annotations.Nullable;

/** What differs between libfuse, the macOS drivers and WinFsp. All share {@link Callbacks}. */
interface Driver {
  String name();

  FuseLibrary library();

  /** Returns the mount options, each without its {@code -o}. */
  List<String> options(Volume volume, MountOptions wanted) throws FsException;

  default Naming naming(Volume volume) {
    return Naming.AS_STORED;
  }

  /** Returns the system's number for an errno. */
  default int number(Errno errno) {
    String name = errno == Errno.ENOATTR ? "ENODATA" : errno.name();
    return jnr.constants.platform.Errno.valueOf(name).intValue();
  }

  XattrDialect dialect();

  /** Returns the system's {@code O_TRUNC}. */
  int truncateFlag();

  /** Returns the bits of the system's {@code O_SYNC} and {@code O_DSYNC}. */
  int syncFlags();

  /**
   * Tells whether the open or create that this thread is serving asks for synced writes, in a way
   * that its flags do not show.
   */
  default boolean isOpeningWriteThrough() {
    return false;
  }

  /**
   * Tells whether an opening of a file is to bypass the system's page cache.
   *
   * @param startsEmpty whether the open creates or truncates the file
   */
  default boolean bypassesPageCache(int openFlags, boolean startsEmpty) {
    return false;
  }

  /** Tells whether a program's close may return before the driver has passed it on. */
  default boolean reportsCloseLate() {
    return false;
  }

  /** Tells whether programs reach the drive through an NFS client. */
  default boolean usesNfsClient() {
    return false;
  }

  /** Adds to the callbacks that all drivers have, or replaces some. */
  void adapt(Operations operations, Callbacks callbacks);

  default @Nullable Pointer newFileSystem(
      Pointer channel, Pointer arguments, Operations operations) {
    return library()
        .fuse_new(channel, arguments, Struct.getMemory(operations), Struct.size(operations), null);
  }

  /** Prepares the mount point as the driver needs it, and returns its path. */
  default Path prepare(MountOptions wanted) throws MountException {
    return requireNonNull(wanted.mountPoint());
  }

  /** Undoes {@link #prepare}, after the drive has gone. */
  default void restore(Path place) throws IOException {}

  boolean showsDriveAt(Path place) throws MountException;

  /** Called once the drive is up. */
  default void afterMount() {}

  /** Tells whether the library's loop may report an ordinary unmount as a failure. */
  default boolean mayReportUnmountAsFailure() {
    return false;
  }

  /** Starts unmounting, or fails with {@link DriveBusyException}. */
  void unmount(Connection connection) throws MountException;

  /** Has the system write out its cached data, and starts unmounting even a busy drive. */
  void forceUnmount(Connection connection) throws MountException;

  /** Returns the vault's name as one option's value, in at most {@code limit} UTF-16 units. */
  static String volumeName(MountOptions wanted, int limit) {
    String folder = String.valueOf(Path.of(wanted.vault()).getFileName());
    String name = folder.replaceAll("[,\\\\\\p{Cntrl}]", " ");
    while (name.length() > limit) {
      name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
    }
    return name;
  }
}
