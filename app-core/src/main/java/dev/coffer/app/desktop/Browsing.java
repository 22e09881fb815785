package dev.coffer.app.desktop;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.files.VaultBrowser;
import dev.coffer.app.desktop.problems.ProblemFiles;
import dev.coffer.app.host.HostedVault;
import dev.coffer.app.host.OwnedVault;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.stack.StoreMap;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Gives the desktop app the files of unlocked vaults. It uses the host's volume if this process is
 * the host, and otherwise opens the vault a second time.
 */
public final class Browsing {
  private final Home home;
  private final VaultListModel model;

  /** The vaults that another process hosts, and that are open here too. */
  private final Map<Path, Volume> volumes = new ConcurrentHashMap<>();

  Browsing(Home home, VaultListModel model) {
    this.home = home;
    this.model = model;
  }

  /** Returns nothing if this process does not have the vault open. Does not block. */
  public Optional<VaultBrowser> browser(Path folder) {
    return volumeOf(folder).map(volume -> browserOf(folder, volume));
  }

  /** Returns nothing if this process does not have the vault open. Does not block. */
  public Optional<ProblemFiles> problemFiles(Path folder) {
    return volumeOf(folder).map(ProblemFiles::new);
  }

  /** Opens a vault that another process hosts, until that process locks it. */
  public VaultBrowser openForBrowsing(VaultStatus status, String password) throws IOException {
    Path folder = status.vault();
    close(folder);
    boolean readOnly = mustBrowseReadOnly(status);
    Volume volume =
        model
            .keys(folder)
            .throttled(
                password, "", dialog -> model.known(folder).access().open(home, dialog, readOnly));
    volumes.put(folder, volume);
    return browserOf(folder, volume);
  }

  /** Opens a vault that a child process hosts, so that the file browser needs no password. */
  Optional<Volume> openBesideChild(Path folder, OwnedVault host, HeldKey key) {
    try {
      Volume volume =
          model
              .known(folder)
              .accessByKey()
              .open(home, key.dialog(home, warning -> {}), mustBrowseReadOnly(host.status()));
      volumes.put(folder, volume);
      return Optional.of(volume);
    } catch (IOException e) {
      model.warningsOf(folder).accept(AppException.describe(e));
      return Optional.empty();
    }
  }

  /** A vault with several stores allows only one writer, which is the host. */
  private static boolean mustBrowseReadOnly(VaultStatus status) throws IOException {
    return status.readOnly() || StoreMap.aliasesOf(status.vault()).size() > 1;
  }

  Optional<Volume> volumeOf(Path folder) {
    return model
        .hosting()
        .inThisProcess(folder)
        .map(HostedVault::volume)
        .or(() -> Optional.ofNullable(volumes.get(folder)));
  }

  private VaultBrowser browserOf(Path folder, Volume volume) {
    HostedVault host = model.hosting().inThisProcess(folder).orElse(null);
    BooleanSupplier isOpen =
        () -> volumeOf(folder).equals(Optional.of(volume)) && (host == null || !host.isLocking());
    return new VaultBrowser(home, folder, volume, isOpen);
  }

  void close(Path folder) throws IOException {
    Volume volume = volumes.remove(folder);
    if (volume != null) {
      volume.close();
    }
  }

  /** Returns the vaults that are open a second time. */
  Set<Path> folders() {
    return Set.copyOf(volumes.keySet());
  }

  void closeOrWarn(Path folder, Volume volume) {
    volumes.remove(folder, volume);
    model.runOrWarn(folder, volume::close);
  }
}
