package dev.coffer.app.desktop;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.host.BackgroundHost;
import dev.coffer.app.host.HostedVault;
import dev.coffer.app.host.IdleLock;
import dev.coffer.app.host.OwnedVault;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.host.Unlocker;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.crypto.slot.SlotKind;
import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.support.Timeouts;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Unlocks and locks vaults for the desktop app. This process hosts them itself, unless a driver
 * needs a process for each drive. "Hosted" covers both, except where a method says "in this
 * process".
 */
public final class Hosting {
  private static final Duration PATIENCE_AT_START = Duration.ofSeconds(20);

  private final Home home;
  private final VaultListModel model;
  private final Frontends frontends;
  private final Map<Path, OwnedVault> hosted = Collections.synchronizedMap(new LinkedHashMap<>());

  /** The keys of the hosted vaults, for health checks. Each is wiped when its vault locks. */
  private final Map<Path, HeldKey> heldKeys = new ConcurrentHashMap<>();

  /** The vaults that are being unlocked. They count as locked until they are in {@link #hosted}. */
  private final Set<Path> unlocking = ConcurrentHashMap.newKeySet();

  Hosting(Home home, VaultListModel model, Frontends frontends) {
    this.home = home;
    this.model = model;
    this.frontends = frontends;
  }

  /** Unlocks with the input of the unlock form; see {@link VaultKeyring#applyKeychainChoice}. */
  public VaultStatus unlock(KnownVault vault, String typed, boolean remembers) throws IOException {
    model.clearNotices(vault.folder());
    return unlock(vault, model.keys(vault.folder()).applyKeychainChoice(typed, remembers));
  }

  public VaultStatus unlock(KnownVault vault, String password) throws IOException {
    HeldKey key = new HeldKey();
    return model
        .keys(vault.folder())
        .throttled(password, "", form -> host(vault, vault.access(), key.filledBy(form), key));
  }

  /** Unlocks with any key slot. */
  public VaultStatus unlock(KnownVault vault, Credential credential) throws IOException {
    model.clearNotices(vault.folder());
    HeldKey key = new HeldKey();
    return model
        .keys(vault.folder())
        .throttled(credential, form -> host(vault, vault.access(), key.filledBy(form), key));
  }

  /** Tells whether this process has unlocked the vault with an invitation code. */
  public boolean isUnlockedByInvitation(Path folder) {
    return Optional.ofNullable(heldKeys.get(folder))
        .flatMap(HeldKey::slot)
        .filter(slot -> slot.kind() == SlotKind.INVITATION)
        .isPresent();
  }

  VaultStatus unlock(Path folder, HeldKey key) throws IOException {
    KnownVault vault = model.known(folder);
    HeldKey own = key.copy().orElseGet(HeldKey::new);
    return host(vault, vault.accessByKey(), own.dialog(home, model.warningsOf(folder)), own);
  }

  void unlockOrWarn(Path folder, HeldKey key) {
    model.runOrWarn(folder, () -> unlock(folder, key));
  }

  /** Unlocks and hosts a vault. Its lock wipes the key, and so does a failure. */
  private VaultStatus host(KnownVault vault, VaultAccess access, Dialog dialog, HeldKey key)
      throws IOException {
    Path folder = vault.folder();
    UnlockRequest request = vault.request(access);
    OwnedVault host;
    unlocking.add(folder);
    try {
      host =
          frontends.needOwnProcess(request.drive().frontend())
              ? BackgroundHost.unlockAsChild(home, request, dialog)
              : new Unlocker(home, frontends).unlockWithOptionalDrive(request, dialog);
      heldKeys.put(folder, key);
      hosted.put(folder, host);
    } catch (IOException | RuntimeException e) {
      key.close();
      throw e;
    } finally {
      unlocking.remove(folder);
    }
    Optional<Volume> browsed =
        host instanceof HostedVault
            ? Optional.empty()
            : model.browsing().openBesideChild(folder, host, key);
    host.whenLocked(
        model.warningsOf(folder),
        () -> {
          key.close();
          heldKeys.remove(folder, key);
          hosted.remove(folder, host);
          browsed.ifPresent(volume -> model.browsing().closeOrWarn(folder, volume));
          if (host instanceof HostedVault own
              && own.idleLock().filter(IdleLock::isLocking).isPresent()) {
            model.alerts().raise(Alerts.Kind.IDLE_LOCK, model.known(folder));
          }
        });
    return host.status();
  }

  /**
   * Unlocks the vaults that are set to unlock at start, and whose password is in the keychain. They
   * take turns, since one may lie on another's drive, but none waits long for the one before.
   */
  public void unlockAtStart() throws IOException {
    for (VaultView view : model.readVaults()) {
      if (view.status() == null && view.vault().unlocksAtStart()) {
        Timeouts.endsWithin(
            model.inBackground(view.folder(), () -> unlockFromKeychain(view.vault())),
            PATIENCE_AT_START);
      }
    }
  }

  private void unlockFromKeychain(KnownVault vault) throws IOException {
    if (FolderState.read(vault).state() == VaultView.State.LOCKED) {
      Optional<String> password = model.keys(vault.folder()).savedPassword();
      if (password.isPresent()) {
        unlock(vault, password.get());
      }
    }
  }

  /** Locks a vault, whichever process hosts it. */
  public void lock(Path folder, boolean force) throws IOException {
    model.clearNotices(folder);
    model.transfers().abortForLock(folder, force);
    OwnedVault host = hosted.get(folder);
    if (host != null) {
      // This removes the drive before it touches the vault's storage, which may hang.
      host.lock(force, model.warningsOf(folder));
      hosted.remove(folder, host);
    } else {
      new UnlockedVaults(home, model.warningsOf(folder)).lock(folder, force);
    }
    model.browsing().close(folder);
  }

  /**
   * Tries to lock each vault that is hosted or open for browsing, then throws the worst failure.
   */
  public void lockHosted(boolean force) throws IOException {
    List<AppException> failures = new ArrayList<>();
    List<Path> folders = new ArrayList<>(hosted.keySet());
    model.browsing().folders().stream().filter(folder -> !hosts(folder)).forEach(folders::add);
    // The newest vault goes first, since it may be stored on the drive of an older one.
    Collections.reverse(folders);
    for (Path folder : folders) {
      try {
        model.transfers().abortForLock(folder, force);
        OwnedVault host = hosted.get(folder);
        if (host != null) {
          host.lock(force, model.warningsOf(folder));
          hosted.remove(folder, host);
        }
        model.browsing().close(folder);
      } catch (IOException e) {
        failures.add(AppException.of(e));
      }
    }
    if (!failures.isEmpty()) {
      throw Collections.min(failures, Comparator.comparing(AppException::kind));
    }
  }

  /** Returns a health check that needs no password, if this process has unlocked the vault. */
  public Optional<HealthRun> healthRun(Path folder) {
    return Optional.ofNullable(heldKeys.get(folder))
        .flatMap(HeldKey::copy)
        .map(key -> new HealthRun(home, model, folder, key));
  }

  /** Returns a health check. An empty string stands for the password in the keychain. */
  public HealthRun healthRun(Path folder, String password) throws IOException {
    return new HealthRun(home, model, folder, model.keys(folder).key(password));
  }

  public boolean hosts(Path folder) {
    return hosted.containsKey(folder);
  }

  public boolean hostsAny() {
    return !hosted.isEmpty();
  }

  public boolean hostsInThisProcess(Path folder) {
    return inThisProcess(folder).isPresent();
  }

  Optional<HostedVault> inThisProcess(Path folder) {
    return hosted.get(folder) instanceof HostedVault own ? Optional.of(own) : Optional.empty();
  }

  /**
   * Returns nothing unless the vault is hosted in this process, with an idle lock. Does not block.
   */
  public Optional<IdleLock> idleLock(Path folder) {
    return inThisProcess(folder).flatMap(HostedVault::idleLock);
  }

  /** Returns the status with the WebDAV password, which the registry never learns. */
  Optional<VaultStatus> statusOf(Path folder) {
    return Optional.ofNullable(hosted.get(folder)).map(OwnedVault::status);
  }

  /** Tells whether a registered drive belongs to an unlock of this app that has not finished. */
  boolean isStillUnlocking(VaultStatus status) {
    return unlocking.contains(status.vault())
        && isThisProcessOrItsChild(status.pid())
        && !hosts(status.vault());
  }

  private static boolean isThisProcessOrItsChild(long pid) {
    ProcessHandle self = ProcessHandle.current();
    return pid == self.pid()
        || ProcessHandle.of(pid).flatMap(ProcessHandle::parent).equals(Optional.of(self));
  }
}
