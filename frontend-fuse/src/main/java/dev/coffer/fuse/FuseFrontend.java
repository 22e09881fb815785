package dev.coffer.fuse;

import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.mount.Libc;
import dev.coffer.fuse.mount.LinuxErrno;
import dev.coffer.fuse.mount.LinuxMounts;
import dev.coffer.fuse.mount.MountTable;
import dev.coffer.fuse.mount.NativeBuffer;
import java.nio.file.Path;
import java.util.Optional;

/** Shows a volume as a drive on Linux. It needs no libfuse, and for root no program at all. */
public final class FuseFrontend implements Frontend {
  private static final int STATFS_ROOM = 256;

  @Override
  public String name() {
    return "fuse";
  }

  @Override
  public boolean suitsThisSystem() {
    return Os.LINUX.isCurrent();
  }

  @Override
  public Optional<String> obstacle() {
    try {
      LinuxMounts.mounter();
      return Optional.empty();
    } catch (MountException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  @Override
  public boolean canForbidPrograms() {
    return true;
  }

  @Override
  public Mount mount(Volume volume, MountOptions options) throws MountException {
    return FuseMount.start(LinuxMounts.mounter(), volume, options);
  }

  @Override
  public boolean clearDeadMount(Path mountPoint) throws MountException {
    if (!suitsThisSystem()
        || MountTable.read().driveAt(mountPoint).isEmpty()
        || !isDead(mountPoint)) {
      return false;
    }
    LinuxMounts.mounter().detach(mountPoint);
    return true;
  }

  /**
   * Returns whether a drive has lost its server. It uses {@code statfs}, which the kernel never
   * answers from its cache.
   */
  static boolean isDead(Path mountPoint) {
    return Libc.C.statfs(mountPoint.toString(), new byte[STATFS_ROOM]) < 0
        && (LinuxErrno.last() == LinuxErrno.ENOTCONN
            || LinuxErrno.last() == LinuxErrno.ECONNABORTED);
  }

  @Override
  public void preload() {
    if (suitsThisSystem()) {
      new NativeBuffer(1).wipe();
    }
  }
}
