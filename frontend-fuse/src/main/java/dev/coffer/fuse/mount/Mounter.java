package dev.coffer.fuse.mount;

import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import java.nio.file.Path;

/** A way to attach a FUSE connection to a folder, and to take it away. */
public interface Mounter {
  String NAME = "coffer";
  String FILE_SYSTEM_TYPE = "fuse." + NAME;

  /** Returns the descriptor of the new connection. The kernel checks the files' permissions. */
  int mount(Path mountPoint, boolean readOnly, MountOptions wanted) throws MountException;

  /** Fails with {@link dev.coffer.fs.frontend.DriveBusyException} if the drive is in use. */
  void unmount(Path mountPoint) throws MountException;

  /** Takes the drive off its folder at once, whoever uses it. */
  void detach(Path mountPoint) throws MountException;
}
