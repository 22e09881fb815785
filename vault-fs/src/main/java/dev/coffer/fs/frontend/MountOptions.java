package dev.coffer.fs.frontend;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to show a drive.
 *
 * @param vault tells this vault from others, the same at every unlock
 * @param mountPoint the real, absolute path of an existing folder that its user can write to, or
 *     one of the {@link DriveLetters}; null only if no drive is wanted, or the frontend does not
 *     {@link Frontend#needsMountPoint}
 * @param wantsDrive if not, a server only serves
 * @param allowOther whether other users may enter, as far as the files' modes allow
 * @param directIo whether the system is to keep no plaintext pages in its cache
 * @param port a server's; null for the vault's usual one, and 0 for any that is free
 * @param noExec whether the system is to run no program from the drive; only for a frontend that
 *     {@link Frontend#canForbidPrograms}
 */
public record MountOptions(
    String vault,
    @Nullable Path mountPoint,
    boolean wantsDrive,
    boolean allowOther,
    boolean directIo,
    @Nullable Integer port,
    boolean noExec) {
  public MountOptions(
      String vault,
      @Nullable Path mountPoint,
      boolean wantsDrive,
      boolean allowOther,
      boolean directIo,
      @Nullable Integer port) {
    this(vault, mountPoint, wantsDrive, allowOther, directIo, port, /* noExec= */ false);
  }
}
