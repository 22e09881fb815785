package dev.coffer.app.desktop;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.discovery.VaultFinder;
import dev.coffer.app.keys.ReadMe;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.layers.base.Layer;
import dev.coffer.fs.stack.StoreMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds, creates, changes and removes the entries of the user's list of vaults. */
public final class VaultListEditor {
  private final Home home;
  private final VaultListModel model;
  private final SettingsFile settings;
  private final int log2ScryptCost;

  VaultListEditor(Home home, VaultListModel model, SettingsFile settings, int log2ScryptCost) {
    this.home = home;
    this.model = model;
    this.settings = settings;
    this.log2ScryptCost = log2ScryptCost;
  }

  int log2ScryptCost() {
    return log2ScryptCost;
  }

  public boolean isListed(Path folder) {
    return settings.get().find(folder).isPresent();
  }

  /** Returns the user's vaults that are not in the list yet. */
  public List<VaultFinder.Found> findVaults() {
    return new VaultFinder(DesktopEnvironment.userHome(), System.getenv())
        .find().stream().filter(found -> !isListed(found.folder())).toList();
  }

  /** Returns nothing unless the folder, or that of the file, is another tool's vault. */
  public Optional<ForeignCopy> foreignAt(Path place) throws IOException {
    return ForeignCopy.at(home, model, place);
  }

  public Path add(Path place) throws IOException {
    Path folder = VaultFinder.vaultAt(place);
    change(folder, vault -> {});
    return folder;
  }

  /**
   * Adds those of the vaults that are not in the list, under the names that they were found by. It
   * tries them all, and then throws the first failure.
   */
  public void addAll(List<VaultFinder.Found> vaults) throws IOException {
    List<IOException> failures = new ArrayList<>();
    for (VaultFinder.Found found : vaults) {
      try {
        if (!isListed(found.folder())) {
          Path folder = VaultFinder.vaultAt(found.folder());
          boolean hasOwnName = !found.name().equals(model.known(folder).name());
          change(folder, vault -> vault.displayName = hasOwnName ? found.name() : null);
        }
      } catch (IOException e) {
        failures.add(e);
      }
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  public Path relocate(KnownVault vault, Path place) throws IOException {
    Path folder = VaultFinder.vaultAt(place);
    settings.change(old -> old.with(vault.folder(), vault.changed(moved -> moved.folder = folder)));
    try {
      Optional<String> password = model.keys(vault.folder()).savedPassword();
      if (password.isPresent() && !folder.equals(vault.folder())) {
        model.keys(folder).applyKeychainChoice(password.get(), true);
        model.keys(vault.folder()).forgetPassword();
      }
    } catch (IOException e) {
      model
          .warningsOf(folder)
          .accept("its saved password did not move along: " + AppException.describe(e));
    }
    return folder;
  }

  public void update(KnownVault vault) throws IOException {
    settings.change(old -> old.with(vault.folder(), vault));
  }

  /** Changes a vault's entry as it is now, and adds the entry if there is none. */
  public void change(Path folder, Consumer<KnownVault.Builder> change) throws IOException {
    settings.change(old -> old.with(folder, model.known(folder).changed(change)));
  }

  public void moveTo(Path folder, int index) throws IOException {
    settings.change(old -> old.withPosition(folder, index));
  }

  /** Removes a vault from the list and from the keychain. Its files stay. */
  public void forget(Path folder) throws IOException {
    model.keys(folder).forgetPassword();
    settings.change(old -> old.with(folder, null));
  }

  /**
   * Returns the real path of the new vault's folder.
   *
   * @param layers null for none
   */
  public Path create(
      Path folder, CipherSuite suite, @Nullable Layer layers, boolean keepsHistory, String password)
      throws IOException {
    var chosen = new VaultSettings(suite, log2ScryptCost, VaultSettings.USUAL_THRESHOLD, layers);
    VaultAccess access = VaultAccess.byPassword(folder);
    try (MasterKey key =
        access.createAndOpen(
            chosen, new FormDialog(home, "", password, model.warningsOf(folder)))) {
      if (keepsHistory) {
        // The vault exists by now. If this fails, its page offers history again.
        model.runOrWarn(folder.toRealPath(), () -> access.switchHistoryOn(home, key));
      }
    }
    Path real = add(folder);
    change(real, vault -> vault.declinedHistory = !keepsHistory);
    for (Path store : StoreMap.aliasesOf(real)) {
      model.runOrWarn(real, () -> ReadMe.writeTo(store));
    }
    return real;
  }
}
