package dev.coffer.fuse.jnr;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fuse.common.SynchronousHandle;
import dev.coffer.fuse.common.XattrDialect;
import dev.coffer.fuse.jnr.ffi.Natives;
import dev.coffer.fuse.kernel.PageCache;
import dev.coffer.fuse.mount.LinuxMounts;
import java.nio.file.Path;
import java.util.List;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import jnr.ffi.annotations.Delegate;
import jnr.ffi.types.size_t;
import org.jspecify.annotations.Nullable;

/** libfuse 2 on Linux. It is public only because jnr-ffi has to implement its interfaces. */
public final class Libfuse extends UnixDriver {
  private static final String FILE = "libfuse.so.2";
  private static final String REMEDY = "install the libfuse2 package";
  private static final int RTLD_LAZY = 1;

  private final PageCache pages =
      new PageCache(/* isOff= */ false, System.getProperty("os.version"));

  /** The dynamic linker. */
  public interface Linker {
    Pointer dlopen(String file, int flags);

    Pointer dlvsym(Pointer library, String symbol, String version);
  }

  /** The type of {@code fuse_new}. */
  public interface Constructor {
    @Delegate
    @Nullable Pointer call(
        Pointer channel,
        Pointer arguments,
        Pointer operations,
        @size_t long size,
        @Nullable Pointer data);
  }

  Libfuse() throws MountException {
    super(FuseLibrary.load(FILE, "libfuse 2 is missing; " + REMEDY), REMEDY);
    LinuxMounts.requireUsable();
  }

  @Override
  public String name() {
    return "libfuse";
  }

  @Override
  List<String> ownOptions(MountOptions wanted) {
    return List.of("fsname=coffer", "subtype=coffer", "default_permissions", "big_writes");
  }

  @Override
  public XattrDialect dialect() {
    return XattrDialect.LINUX;
  }

  @Override
  public int truncateFlag() {
    return 01000;
  }

  @Override
  public int syncFlags() {
    return SynchronousHandle.LINUX_FLAGS;
  }

  @Override
  public boolean bypassesPageCache(int openFlags, boolean startsEmpty) {
    return pages.isBypassed(openFlags, startsEmpty);
  }

  /**
   * Calls version 2.6 of {@code fuse_new}. A lookup by name alone finds an older version with other
   * parameters.
   */
  @Override
  public @Nullable Pointer newFileSystem(
      Pointer channel, Pointer arguments, Operations operations) {
    Linker linker = LibraryLoader.create(Linker.class).failImmediately().load("libdl.so.2");
    Pointer function = linker.dlvsym(linker.dlopen(FILE, RTLD_LAZY), "fuse_new", "FUSE_2.6");
    return Natives.function(Constructor.class, function)
        .call(channel, arguments, Struct.getMemory(operations), Struct.size(operations), null);
  }

  @Override
  public boolean showsDriveAt(Path place) throws MountException {
    return LinuxMounts.showsDriveAt(place);
  }

  @Override
  public void unmount(Connection connection) throws MountException {
    if (!showsDriveAt(connection.place)) {
      throw new DriveBusyException("the drive was unmounted or covered, but is still in use");
    }
    LinuxMounts.unmount(connection.place);
  }

  @Override
  public void forceUnmount(Connection connection) throws MountException {
    if (showsDriveAt(connection.place)) {
      LinuxMounts.writeOutMappedFiles(connection.place);
      connection.exit();
      // The library notices the exit flag only after one more request, which df sends. It then
      // unmounts.
      SystemCommand.run("df", connection.place.toString());
    } else {
      connection.abandon();
    }
  }
}
