package dev.coffer.app.desktop;

import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.KnownVault.LastCheck;
import dev.coffer.app.maintenance.HealthCheck;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.check.Health;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A health check in the app, with the repair that may follow. It holds the vault's key until it is
 * closed.
 */
public final class HealthRun implements AutoCloseable {
  private final Home home;
  private final VaultListModel model;
  private final Path folder;
  private final HeldKey key;

  HealthRun(Home home, VaultListModel model, Path folder, HeldKey key) {
    this.home = home;
    this.model = model;
    this.folder = folder;
    this.key = key;
  }

  public HealthCheck.Result check(boolean isQuick, Health.Watcher watcher) throws IOException {
    return recorded(healthCheck(isQuick, watcher).check(), isQuick);
  }

  /**
   * Locks the vault, which fails if it is in use, and repairs it. If the app had unlocked the
   * vault, it then unlocks it again.
   */
  public HealthCheck.Result repair(boolean isQuick, Health.Watcher watcher) throws IOException {
    boolean wasHosted = model.hosting().hosts(folder);
    if (status().isPresent()) {
      model.hosting().lock(folder, false);
    }
    HealthCheck.Result result = recorded(healthCheck(isQuick, watcher).repair(), isQuick);
    if (wasHosted && !key.isWiped()) {
      model.hosting().unlockOrWarn(folder, key);
    }
    return result;
  }

  /** Unlocks the vault unless it is unlocked, so that the files of the result can be reached. */
  public VaultStatus unlock() throws IOException {
    Optional<VaultStatus> status = status();
    return status.isPresent() ? status.get() : model.hosting().unlock(folder, key);
  }

  private Optional<VaultStatus> status() throws IOException {
    return model.readVaults().stream()
        .filter(view -> view.folder().equals(folder))
        .findFirst()
        .map(VaultView::status);
  }

  private HealthCheck healthCheck(boolean isQuick, Health.Watcher watcher) {
    return new HealthCheck(
        home, model.known(folder).accessByKey(), key.dialog(home, warning -> {}), isQuick, watcher);
  }

  private HealthCheck.Result recorded(HealthCheck.Result result, boolean isQuick)
      throws IOException {
    int found =
        (int) result.report().remaining().stream().filter(each -> each.kind().isDamage).count();
    if (model.editor().isListed(folder)) {
      model
          .editor()
          .change(
              folder,
              vault -> {
                // A quick check cannot see the damage that a full one has found.
                int earlier = isQuick && vault.lastCheck != null ? vault.lastCheck.damaged() : 0;
                vault.lastCheck =
                    new LastCheck(System.currentTimeMillis(), Math.max(found, earlier));
              });
    }
    return result;
  }

  @Override
  public void close() {
    key.close();
  }
}
