package dev.coffer.app.host;

import dev.coffer.app.drive.DriveOptions;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.fs.frontend.DriveLetters;
import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.MountOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to unlock, and how to show it.
 *
 * @param mountPoint null to have one picked or, if a server is asked for by name, to only serve
 * @param create whether to make the vault if its folder is missing or empty
 * @param shared whether other hosts, here or elsewhere, use the vault at the same time
 * @param idleMillis how long the vault may go unused before it is locked, or 0 for no limit
 * @param reverse null unless the folder is a plain one, to be shown encrypted
 */
public record UnlockRequest(
    VaultAccess vault,
    @Nullable Path mountPoint,
    boolean create,
    boolean readOnly,
    boolean shared,
    long idleMillis,
    DriveOptions drive,
    @Nullable ReverseView reverse) {
  public UnlockRequest(
      VaultAccess vault,
      @Nullable Path mountPoint,
      boolean create,
      boolean readOnly,
      boolean shared,
      long idleMillis,
      DriveOptions drive) {
    this(vault, mountPoint, create, readOnly, shared, idleMillis, drive, null);
  }

  /** Makes the path absolute, since a host has a working directory of its own. */
  public UnlockRequest {
    mountPoint = mountPoint == null ? null : DriveLetters.normalize(mountPoint).toAbsolutePath();
  }

  /** Returns a copy that only starts a server, and mounts no drive. */
  UnlockRequest onlyServedBy(Frontend server) {
    DriveOptions served =
        new DriveOptions(server.name(), drive.allowOther(), drive.directIo(), drive.port());
    return new UnlockRequest(vault, null, create, readOnly, shared, idleMillis, served, reverse);
  }

  boolean wantsDrive(Frontend frontend) {
    return mountPoint != null || drive.frontend() == null || !frontend.isServer();
  }

  boolean needsFolder(Frontend frontend) {
    return mountPoint != null || (wantsDrive(frontend) && frontend.needsMountPoint());
  }

  MountOptions mountOptions(Frontend frontend, Path realVault, @Nullable Path folder) {
    return new MountOptions(
        realVault.toString(),
        folder,
        wantsDrive(frontend),
        drive.allowOther(),
        drive.directIo(),
        drive.port(),
        drive.noExec());
  }
}
