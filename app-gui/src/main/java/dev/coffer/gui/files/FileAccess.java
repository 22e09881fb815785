package dev.coffer.gui.files;

import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.files.Destination;
import dev.coffer.app.desktop.files.Selection;
import dev.coffer.app.desktop.files.VaultBrowser;
import dev.coffer.app.desktop.history.VaultHistory;
import dev.coffer.app.desktop.problems.ProblemFiles;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.gui.browser.BrowserPage;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.history.HistoryPages;
import dev.coffer.gui.keys.KeyPages;
import dev.coffer.gui.transfers.FileExchange;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Opens an unlocked vault's files, in the app or in the file manager. It asks for the password if
 * another process hosts the vault.
 */
public final class FileAccess {
  private final Controls controls;
  private final KeyPages keyPages;
  private final FileExchange exchange;

  @Inject
  FileAccess(Controls controls, KeyPages keyPages, FileExchange exchange) {
    this.controls = controls;
    this.keyPages = keyPages;
    this.exchange = exchange;
  }

  public void browse(VaultView view) {
    withBrowser(view, "browse", browser -> browse(view, browser, browser.root(), null));
  }

  private void browse(VaultView view, VaultBrowser browser, Path folder, @Nullable Path chosen) {
    BrowserPage page =
        new BrowserPage(controls, exchange, view, browser, historyPages(view, browser));
    controls.navigator.showWhileUnlocked(view.folder(), page);
    page.start(folder, chosen);
  }

  private HistoryPages historyPages(VaultView view, VaultBrowser browser) {
    return new HistoryPages(
        controls, view, browser, (folder, chosen) -> browse(view, browser, folder, chosen));
  }

  public void showTrash(VaultView view) {
    withBrowser(view, "next", browser -> historyPages(view, browser).showTrash());
  }

  public void withHistory(VaultView view, Consumer<VaultHistory> use) {
    withBrowser(view, "next", browser -> use.accept(new VaultHistory(browser)));
  }

  /**
   * Lets a node take files for the top folder of a vault, whenever it stands for an unlocked one.
   */
  public void acceptDrops(Node node, Supplier<Optional<VaultView>> vault) {
    exchange.acceptDrops(
        node,
        () ->
            vault
                .get()
                .flatMap(
                    view ->
                        Optional.ofNullable(view.status())
                            .map(
                                status ->
                                    new FileExchange.Target(
                                        status.vault(),
                                        "/",
                                        (files, isMove) -> receive(view, files, isMove)))));
  }

  private void receive(VaultView view, Selection files, boolean isMove) {
    Optional<Node> page = controls.navigator.overlay.get();
    withBrowser(
        view,
        "next",
        browser -> {
          Destination top = new Destination(browser, browser.root(), view.vault().name());
          controls.model.transfers().start(files, top, isMove);
          if (!page.equals(controls.navigator.overlay.get())) {
            controls.navigator.back(); // The password was asked for.
          }
        });
  }

  public void withProblemFiles(VaultView view, Consumer<ProblemFiles> use) {
    Path hosted = view.status() == null ? view.folder() : view.status().vault();
    withBrowser(
        view, "next", browser -> controls.model.browsing().problemFiles(hosted).ifPresent(use));
  }

  private void withBrowser(VaultView view, String actionKey, Consumer<VaultBrowser> use) {
    VaultStatus status = view.status();
    if (status != null) {
      controls
          .model
          .browsing()
          .browser(status.vault())
          .ifPresentOrElse(
              use,
              () ->
                  controls.navigator.show(
                      keyPages.askingPassword(
                          view,
                          "browse.visit",
                          actionKey,
                          password -> controls.model.browsing().openForBrowsing(status, password),
                          use)));
    }
  }

  /** Shows a clear path on the drive or, if the vault has no drive, opens the app's browser. */
  public void show(Page page, VaultView view, String path) {
    Path drive = view.status() == null ? null : view.status().mountPoint();
    if (drive == null) {
      browse(view);
    } else {
      page.toFileManager(() -> controls.desktop.reveal(drive.resolve(path.substring(1)), drive));
    }
  }

  /** Shows an encrypted file, given its path within the vault's folder. */
  public void showStored(Page page, VaultView view, String stored) {
    Path file = view.folder().resolve(stored);
    page.toFileManager(() -> controls.desktop.reveal(file, file.resolveSibling("")));
  }
}
