package dev.coffer.fuse.jnr;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.support.Program;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.XattrDialect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** macFUSE, which is a kernel extension, or FUSE-T, which goes through the system's NFS client. */
final class MacDriver extends UnixDriver {
  static final Path ROOT = Path.of("/");

  private static final String REMEDY =
      "install FUSE-T from https://www.fuse-t.org or macFUSE from https://macfuse.github.io";

  /** macOS has {@code ENODATA} too, with another meaning. */
  private static final int ENOATTR = 93;

  private static final int O_SYNC = 0x80;
  private static final int O_DSYNC = 0x400000;

  /**
   * How mount(8) may name the source of a drive: macFUSE's kernel extension and its FSKit backend,
   * and FUSE-T's NFS in two versions, its SMB and its FSKit.
   */
  private static final Pattern DRIVER_SOURCE =
      Pattern.compile("coffer |macfuse://|fuse-t:|localhost:|//[^/]*fuse-t|file://");

  /** The drivers for macOS, in order of preference. */
  enum Kind {
    MACFUSE(
        "macFUSE",
        "libfuse.2.dylib",
        "Library/Filesystems/macfuse.fs",
        "fsname=coffer,default_permissions,auto_cache,noappledouble"),
    FUSE_T(
        "FUSE-T", "libfuse-t.dylib", "usr/local/lib/libfuse-t.dylib", "nonamedattr,rwsize=262144");

    private final String title;
    private final String library;

    /**
     * A file that shows this driver to be installed. macFUSE's library does not, since people link
     * its name to FUSE-T.
     */
    private final String markerFile;

    private final String options;

    Kind(String title, String library, String markerFile, String options) {
      this.title = title;
      this.library = library;
      this.markerFile = markerFile;
      this.options = options;
    }

    boolean isInstalledUnder(Path root) {
      return Files.exists(root.resolve(markerFile));
    }

    static Kind installedUnder(Path root) throws MountException {
      return Stream.of(values())
          .filter(kind -> kind.isInstalledUnder(root))
          .findFirst()
          .orElseThrow(() -> new MountException("no FUSE driver is installed; " + REMEDY));
    }
  }

  private final Kind kind;
  private final SystemCommand.Runner commands;

  /** What was mounted at the mount point before the drive, such as an empty disk. */
  private volatile List<String> earlierMounts = List.of();

  MacDriver(Kind kind, FuseLibrary library, SystemCommand.Runner commands) throws MountException {
    super(library, REMEDY);
    this.kind = kind;
    this.commands = commands;
  }

  static MacDriver load(Kind kind) throws MountException {
    if (!kind.isInstalledUnder(ROOT)) {
      throw new MountException(kind.title + " is not installed; " + REMEDY);
    }
    String message = kind.title + " cannot be loaded; " + REMEDY;
    return new MacDriver(
        kind, FuseLibrary.load("/usr/local/lib/" + kind.library, message), SystemCommand::run);
  }

  @Override
  public String name() {
    return kind.title;
  }

  @Override
  List<String> ownOptions(MountOptions wanted) {
    return List.of(kind.options, "volname=" + Driver.volumeName(wanted, 63));
  }

  @Override
  public Naming naming(Volume volume) {
    return Naming.DECOMPOSED;
  }

  @Override
  public int number(Errno errno) {
    return errno == Errno.ENOATTR ? ENOATTR : super.number(errno);
  }

  @Override
  public XattrDialect dialect() {
    return XattrDialect.MAC;
  }

  @Override
  public int truncateFlag() {
    return 0x400;
  }

  @Override
  public int syncFlags() {
    return O_SYNC | O_DSYNC;
  }

  @Override
  public Path prepare(MountOptions wanted) throws MountException {
    Path place = super.prepare(wanted);
    earlierMounts = mountsAt(place, commands);
    return place;
  }

  /** Takes any new mount for the drive, since each backend of a driver has another source. */
  @Override
  public boolean showsDriveAt(Path place) throws MountException {
    return !earlierMounts.containsAll(mountsAt(place, commands));
  }

  /** Returns the lines of mount(8) for a mount point. That program never blocks on a drive. */
  private static List<String> mountsAt(Path place, SystemCommand.Runner commands)
      throws MountException {
    String middle = Normalizer.normalize(" on " + place + " (", Normalizer.Form.NFC);
    return Normalizer.normalize(commands.run("/sbin/mount").output(), Normalizer.Form.NFC)
        .lines()
        .filter(line -> line.contains(middle))
        .toList();
  }

  @Override
  public boolean usesNfsClient() {
    return kind == Kind.FUSE_T;
  }

  /** FUSE-T's library did so until March 2026. */
  @Override
  public boolean mayReportUnmountAsFailure() {
    return kind == Kind.FUSE_T;
  }

  @Override
  public void unmount(Connection connection) throws MountException {
    Program.Result result = commands.run("/sbin/umount", connection.place.toString());
    if (!result.succeeded()) {
      throw result.output().contains("busy")
          ? new DriveBusyException(connection.place + " is in use")
          : new MountException(
              "cannot unmount " + connection.place + ": " + result.output().strip());
    }
  }

  @Override
  public void forceUnmount(Connection connection) throws MountException {
    commands.run("/bin/sync");
    if (!showsDriveAt(connection.place) || !detach(connection.place, commands)) {
      connection.abandon();
    }
  }

  /** Leaves other mounts alone, such as a share whose server is away. */
  static boolean clearDeadMount(Path place, SystemCommand.Runner commands) throws MountException {
    return mountsAt(place, commands).stream()
            .anyMatch(line -> DRIVER_SOURCE.matcher(line).lookingAt())
        && !commands.run("/bin/df", place.toString()).succeeded()
        && detach(place, commands);
  }

  private static boolean detach(Path place, SystemCommand.Runner commands) throws MountException {
    return commands.run("/sbin/umount", "-f", place.toString()).succeeded();
  }
}
