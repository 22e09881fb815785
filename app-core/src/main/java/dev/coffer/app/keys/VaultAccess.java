package dev.coffer.app.keys;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.RealPaths;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.fs.foreign.ForeignHints;
import dev.coffer.fs.foreign.ForeignVaults;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.slots.KnownKeys;
import dev.coffer.fs.slots.OpenedKey;
import dev.coffer.fs.stack.EmptyFolders;
import dev.coffer.fs.stack.StoreMap;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.support.IoStep;
import dev.coffer.fs.vault.UnfinishedMark;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.vault.VaultGuard;
import dev.coffer.fs.vault.VaultKeys;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A vault's folder and how its key is obtained, with the operations that create and open the vault.
 *
 * @param keyFile null for the usual place in the vault's folder
 * @param byRecoveryKey whether the dialog gives a {@link RecoveryKey} instead of the password
 * @param hints what only another tool's vault needs
 */
public record VaultAccess(
    Path folder, @Nullable Path keyFile, boolean byRecoveryKey, ForeignHints hints) {

  private interface Unlocking {
    Volume with(VaultFolder vault, MasterKey key) throws IOException;
  }

  /** Makes the paths absolute, since a host has a working directory of its own. */
  public VaultAccess {
    folder = folder.toAbsolutePath();
    keyFile = keyFile == null ? null : keyFile.toAbsolutePath();
  }

  public VaultAccess(Path folder, @Nullable Path keyFile, boolean byRecoveryKey) {
    this(folder, keyFile, byRecoveryKey, ForeignHints.NONE);
  }

  /** Returns access by password, with the key file in its usual place. */
  public static VaultAccess byPassword(Path folder) {
    return new VaultAccess(folder, null, false);
  }

  public Path realFolder() throws IOException {
    return RealPaths.of(folder);
  }

  /** Returns the real paths of the vault's recorded stores, {@link #folder} first. */
  public List<Path> stores() throws IOException {
    return StoreMap.aliasesOf(realFolder());
  }

  /** Returns the layers that the vault's stores record, if it has any. */
  public Optional<StoreMap> storeMap() throws IOException {
    return withFolderInErrors(() -> StoreMap.claimedBy(folder));
  }

  /** Makes the vault, and asks for its password only once nothing is in the way. */
  public void create(VaultSettings settings, Dialog dialog) throws IOException {
    createAndOpen(settings, dialog).close();
  }

  /** Fails if anything is in the way of a new vault. */
  public void requireVacant(VaultSettings settings) throws IOException {
    VaultFolder.requireVacant(folder, settings);
    if (byRecoveryKey) {
      throw new AppException(
          AppException.Kind.USAGE, "a new vault needs a password, not a recovery key");
    } else if (keyFile != null && Files.exists(keyFile, NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(keyFile.toString());
    }
  }

  public MasterKey createAndOpen(VaultSettings settings, Dialog dialog) throws IOException {
    return createAndOpen(settings, dialog, () -> {});
  }

  public MasterKey createAndOpen(VaultSettings settings, Dialog dialog, IoStep onceMade)
      throws IOException {
    requireVacant(settings);
    VaultFolder.requireSuitableStorage(folder, settings);
    char[] password = dialog.password(true);
    try {
      VaultFolder.createOnTestedStorage(folder, keyFile, password, settings);
      onceMade.run();
      new KnownKeys(dialog.stateFolder(), folder).forget();
      // This also proves that what was written opens.
      MasterKey key = read().unwrap(password);
      dialog.accepted();
      return key;
    } finally {
      Arrays.fill(password, '\0');
    }
  }

  /** Switches history on in a vault that has just been made. */
  public void switchHistoryOn(Home home, MasterKey key) throws IOException {
    try (Volume volume =
        read().unlock(key, home.folder(), /* readOnly= */ false, /* shared= */ false)) {
      HistoryVolume.historyOf(volume).orElseThrow().configure(HistorySettings.ON);
    }
  }

  /** Returns the vault if it is another tool's. Fails for a kind that is known but unreadable. */
  public Optional<ForeignAccess> foreign() throws IOException {
    return withFolderInErrors(() -> ForeignVaults.at(folder, keyFile, hints))
        .map(vault -> new ForeignAccess(folder, vault));
  }

  private void refuseForeign() throws IOException {
    Optional<ForeignAccess> foreign = foreign();
    if (foreign.isPresent()) {
      throw new AppException(AppException.Kind.UNSUPPORTED_VAULT, foreign.get().readOnlyAdvice());
    }
  }

  /** Fails for another tool's vault, as {@link #keys} does. */
  public VaultFolder read() throws IOException {
    refuseForeign();
    return withFolderInErrors(
        () ->
            byRecoveryKey
                ? VaultFolder.readWithoutKeyFile(folder)
                : VaultFolder.read(folder, keyFile));
  }

  public VaultKeys keys(Consumer<String> warnings) throws IOException {
    refuseForeign();
    return withFolderInErrors(() -> new VaultKeys(folder, keyFile, warnings));
  }

  public VaultKeys.Description describe() throws IOException {
    return withFolderInErrors(keys(warning -> {})::describe);
  }

  /** Runs work that reads the vault. If the vault is unsupported, the error names its folder. */
  public <T> T withFolderInErrors(Io.Supplier<T> reading) throws IOException {
    try {
      return reading.get();
    } catch (UnsupportedVaultException e) {
      String remedy =
          EmptyFolders.isVacant(folder) ? "; check the path, or make one with 'coffer create'" : "";
      throw new AppException(
          AppException.Kind.UNSUPPORTED_VAULT, folder + ": " + e.getMessage() + remedy, e);
    }
  }

  /** Asks for the secret, and returns the key once it is known to be this vault's. */
  public MasterKey keyOf(VaultFolder vault, Dialog dialog) throws IOException {
    return openKey(vault, dialog).key();
  }

  /** As {@link #keyOf}, and also tells which key slot has opened the vault. */
  public OpenedKey openKey(VaultFolder vault, Dialog dialog) throws IOException {
    try (Credential credential = credentialFrom(vault, dialog)) {
      OpenedKey opened = vault.open(credential, dialog);
      dialog.accepted();
      dialog.opened(opened);
      return opened;
    }
  }

  private Credential credentialFrom(VaultFolder vault, Dialog dialog) throws IOException {
    Credential given = dialog.credential();
    if (!byRecoveryKey || !(given instanceof Credential.Password typed)) {
      return given;
    }
    try (typed) {
      MasterKey key = RecoveryKey.parse(typed.text());
      if (!vault.fits(key)) {
        key.close();
        throw RecoveryKey.ofAnotherVault();
      }
      return new Credential.Key(key);
    }
  }

  public char[] recoveryKey(Dialog dialog) throws IOException {
    try (MasterKey key = keyOf(read(), dialog)) {
      return RecoveryKey.format(key);
    }
  }

  /**
   * Unlocks in this process, with no drive. That is safe while a host has the vault unlocked, just
   * as access from a second computer is.
   */
  public Volume open(Home home, Dialog dialog, boolean readOnly) throws IOException {
    return open(home, dialog, readOnly, /* shared= */ false);
  }

  public Volume open(Home home, Dialog dialog, boolean readOnly, boolean shared)
      throws IOException {
    return open(
        dialog,
        readOnly,
        (vault, key) -> vault.unlock(key, home.folder(), readOnly, shared, dialog::warn));
  }

  /** Unlocks read-only for a caller who needs only the files, and so takes any tool's vault. */
  public Volume openToReadFiles(Home home, Dialog dialog) throws IOException {
    Optional<ForeignAccess> foreign = foreign();
    return foreign.isPresent()
        ? checkOpened(foreign.get().unlock(dialog), dialog, /* readOnly= */ true)
        : open(home, dialog, /* readOnly= */ true);
  }

  public Volume openToRepair(Home home, Dialog dialog) throws IOException {
    return open(
        dialog,
        /* readOnly= */ false,
        (vault, key) -> vault.unlockToRepair(key, home.folder(), dialog::warn));
  }

  private Volume open(Dialog dialog, boolean readOnly, Unlocking unlocking) throws IOException {
    VaultFolder vault = read();
    checkUnfinishedCopy(dialog, readOnly);
    warmUp(vault.suite());
    VaultGuard.preload();
    try (MasterKey key = keyOf(vault, dialog)) {
      return checkOpened(unlocking.with(vault, key), dialog, readOnly);
    }
  }

  /**
   * Refuses to write to the target of an unfinished {@code convert}, and warns a reader. Resuming
   * the copy would remove whatever had been added.
   */
  public void checkUnfinishedCopy(Dialog dialog, boolean readOnly) throws IOException {
    for (Path store : stores()) {
      if (UnfinishedMark.isIn(store)) {
        String message =
            "%s is an unfinished copy; run the same 'coffer convert' again, or delete %s to use it as it is; a revocation is resumed in the same way"
                .formatted(folder, store.resolve(UnfinishedMark.NAME));
        if (!readOnly) {
          throw new IOException(message);
        }
        dialog.warn(message);
      }
    }
  }

  /** Passes a volume's notices on. Closes it and fails if it must be writable but is not. */
  public Volume checkOpened(Volume volume, Dialog dialog, boolean readOnly) throws IOException {
    volume.notices().forEach(dialog::warn);
    if (volume.isReadOnly() && !readOnly) {
      String remedy =
          volume.layers().isPresent()
              ? "see to its stores, which 'coffer info' lists"
              : "check its owner, its mode and its disk";
      volume.close();
      throw new IOException(folder + " cannot be written to; " + remedy);
    }
    return volume;
  }

  /** Warms the cipher up in the background. */
  public static void warmUp(CipherSuite suite) {
    new Daemons("coffer-warm-up").newThread(suite::warmUp).start();
  }
}
