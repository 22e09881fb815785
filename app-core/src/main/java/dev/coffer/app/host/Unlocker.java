package dev.coffer.app.host;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Rollback;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.keys.ForeignAccess;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.stack.EmptyFolders;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.vault.VaultGuard;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Unlocks vaults in this process. */
public final class Unlocker {
  private static final long SMALL_HEAP = 48 << 20;

  private final Home home;
  private final Frontends frontends;

  /** The part of unlocking that asks for the password. */
  interface Opener {
    Volume open(@Nullable Path mountPoint) throws IOException;
  }

  public Unlocker(Home home) {
    this(home, Frontends.installed());
  }

  public Unlocker(Home home, Frontends frontends) {
    this.home = home;
    this.frontends = frontends;
  }

  /**
   * Returns once the drive works. Whatever can be refused without the password is refused first.
   */
  public HostedVault unlock(UnlockRequest request, Dialog dialog) throws IOException {
    ReverseView reverse = request.reverse();
    CompletableFuture<CipherSuite> suite = new CompletableFuture<>();
    Opener opener =
        reverse == null ? prepare(request, dialog, suite) : reverse.prepare(home, request, dialog);
    Frontend frontend = frontends.choose(request.drive().frontend(), reverse == null, dialog::warn);
    if (request.drive().noExec() && !frontend.canForbidPrograms()) {
      throw new MountException("noexec needs the frontend fuse, and this is " + frontend.name());
    }
    var unused = CompletableFuture.runAsync(frontend::preload); // mount reports any failure.
    FolderStores.preferSystemCalls();
    new UnlockedVaults(home, frontends, reported -> {})
        .awaitLocksUnderWay(request.vault().realFolder());
    try (Rollback rollback = new Rollback()) {
      Reservation reservation =
          new Reservation(home, frontends, request, request.needsFolder(frontend), dialog::warn);
      rollback.add(reservation);
      Volume volume = opener.open(reservation.mountPoint());
      rollback.add(volume::close);
      volume.notices().forEach(dialog::warn);
      releaseKeyDerivationMemory();
      // The mount point may have changed while the prompt was open.
      reservation.requireUsableMountPoint();
      if (volume.isReadOnly() && !request.readOnly() && !(volume instanceof ForeignVolume)) {
        dialog.warn(reservation.vault() + " cannot be written to, so its drive is read-only");
      }
      HostedVault hosted = mount(reservation, volume, frontend, request, dialog);
      rollback.cancel();
      // Not before: it would take a core from the key derivation and the mount.
      var unusedWarmUp = suite.thenAccept(VaultAccess::warmUp);
      return hosted;
    }
  }

  /** Gives the memory of scrypt or Argon2id, up to 1 GiB, back to the system, if they ran here. */
  private static void releaseKeyDerivationMemory() {
    if (Runtime.getRuntime().totalMemory() > SMALL_HEAP) {
      System.gc();
    }
  }

  /** Mounts the drive, with the next frontend if the system has blocked the first one's driver. */
  private HostedVault mount(
      Reservation reservation,
      Volume volume,
      Frontend frontend,
      UnlockRequest request,
      Dialog dialog)
      throws IOException {
    try {
      return HostedVault.start(reservation, volume, frontend, request, dialog::warn);
    } catch (MountException e) {
      Frontend next =
          frontends
              .fallbackAfter(frontend, request.reverse() == null)
              .filter(unused -> request.drive().frontend() == null)
              .orElseThrow(() -> e);
      dialog.warn("using %s, since %s".formatted(next.name(), e.getMessage()));
      reservation.requireUsableMountPoint();
      return HostedVault.start(reservation, volume, next, request, dialog::warn);
    }
  }

  /**
   * As {@link #unlock}, for a caller that can show the files itself. If the only available drive
   * would leave plaintext behind and was not asked for by name, the vault is unlocked without one.
   */
  public HostedVault unlockWithOptionalDrive(UnlockRequest request, Dialog dialog)
      throws IOException {
    Optional<Frontend> refused =
        request.drive().frontend() == null ? frontends.refusedFallback() : Optional.empty();
    return unlock(refused.map(request::onlyServedBy).orElse(request), dialog);
  }

  private Opener prepare(UnlockRequest request, Dialog dialog, CompletableFuture<CipherSuite> suite)
      throws IOException {
    VaultAccess access = request.vault();
    Optional<ForeignAccess> foreign = access.foreign();
    if (foreign.isPresent()) {
      return mountPoint -> {
        Volume volume = foreign.get().unlock(dialog);
        if (!request.readOnly()) {
          dialog.warn("the drive is read-only: " + foreign.get().readOnlyAdvice());
        }
        return volume;
      };
    }
    boolean creates = request.create() && EmptyFolders.isVacant(access.folder());
    if (creates) {
      access.requireVacant(VaultSettings.DEFAULT);
    }
    VaultFolder folder = creates ? null : access.read();
    access.checkUnfinishedCopy(dialog, request.readOnly());
    return mountPoint -> {
      suite.complete(folder == null ? VaultSettings.DEFAULT.suite() : folder.suite());
      VaultGuard.preload();
      try (MasterKey key =
          folder == null
              ? access.createAndOpen(VaultSettings.DEFAULT, dialog)
              : access.keyOf(folder, dialog)) {
        VaultFolder vault = folder == null ? access.read() : folder;
        return vault.unlockAsHost(
            key, home.folder(), request.readOnly(), request.shared(), dialog::warn);
      }
    };
  }
}
