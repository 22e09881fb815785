package dev.coffer.fuse.mount;

import static dev.coffer.fuse.mount.Libc.C;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import java.nio.file.Path;

/** Mounts with the system calls themselves, which needs root but no other program. */
final class DirectMounter implements Mounter {
  private static final int MS_RDONLY = 1;
  private static final int MS_NOSUID = 2;
  private static final int MS_NODEV = 4;
  private static final int MS_NOEXEC = 8;
  private static final int MNT_DETACH = 2;
  private static final int UMOUNT_NOFOLLOW = 8;

  @Override
  public int mount(Path mountPoint, boolean readOnly, MountOptions wanted) throws MountException {
    int descriptor = C.open(Device.PATH, Libc.O_RDWR | Libc.O_CLOEXEC);
    if (descriptor < 0) {
      throw new MountException("cannot open " + Device.PATH + ": " + LinuxErrno.describeLast());
    }
    String options =
        "fd="
            + descriptor
            + ",rootmode=40000,user_id="
            + Integer.toUnsignedString(C.getuid())
            + ",group_id="
            + Integer.toUnsignedString(C.getgid())
            + ",default_permissions"
            + (wanted.allowOther() ? ",allow_other" : "");
    int flags =
        MS_NOSUID | MS_NODEV | (readOnly ? MS_RDONLY : 0) | (wanted.noExec() ? MS_NOEXEC : 0);
    if (C.mount(NAME, mountPoint.toString(), FILE_SYSTEM_TYPE, flags, options) < 0) {
      String reason = LinuxErrno.describeLast();
      C.close(descriptor);
      throw new MountException("cannot mount on " + mountPoint + ": " + reason);
    }
    return descriptor;
  }

  @Override
  public void unmount(Path mountPoint) throws MountException {
    unmount(mountPoint, 0);
  }

  @Override
  public void detach(Path mountPoint) throws MountException {
    unmount(mountPoint, MNT_DETACH);
  }

  private static void unmount(Path mountPoint, int flags) throws MountException {
    if (C.umount2(mountPoint.toString(), flags | UMOUNT_NOFOLLOW) < 0) {
      throw LinuxErrno.last() == Errno.EBUSY.linuxNumber()
          ? new DriveBusyException(mountPoint + " is in use")
          : new MountException("cannot unmount " + mountPoint + ": " + LinuxErrno.describeLast());
    }
  }
}
