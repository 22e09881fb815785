package dev.coffer.gui.window;

import atlantafx.base.theme.Styles;
import dev.coffer.app.base.AppException;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Notice;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.vault.VaultActions;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.stage.Stage;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Shows, hides and ends the app. It ends only once its own vaults are locked. */
@Singleton
public final class Lifecycle {
  private final Controls controls;
  private final VaultActions actions;
  private final DriveBookmarks bookmarks;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private @Nullable Stage stage;
  private boolean hasTray;
  private boolean isWaitingToQuit;

  @Inject
  Lifecycle(Controls controls, VaultActions actions, DriveBookmarks bookmarks) {
    this.bookmarks = bookmarks;
    this.actions = actions;
    this.controls = controls;
  }

  void manage(Stage window) {
    stage = window;
    window.setOnCloseRequest(
        event -> {
          event.consume();
          if (hasTray && controls.model.hosting().hostsAny()) {
            controls.navigator.hideSecrets();
            window.hide();
          } else {
            quit();
          }
        });
  }

  void setHasTray() {
    hasTray = true;
  }

  void raise() {
    if (stage != null) {
      stage.show();
      stage.setIconified(false);
      stage.toFront();
    }
  }

  void quit() {
    quit(false, () -> {});
  }

  /**
   * Quits, and returns only if a vault cannot be locked. Otherwise the process ends first. The
   * window keeps working meanwhile.
   */
  void quitAndWait() {
    if (!isWaitingToQuit) {
      isWaitingToQuit = true;
      quit(false, () -> Platform.exitNestedEventLoop(this, null));
      Platform.enterNestedEventLoop(this);
      isWaitingToQuit = false;
    }
  }

  private void quit(boolean force, Runnable onFailure) {
    controls.tasks.runAction(
        () -> controls.model.hosting().lockHosted(force),
        () -> bookmarks.clear(() -> ended.complete(null)),
        failure -> {
          onFailure.run();
          showQuitFailure(failure);
        });
  }

  private void showQuitFailure(Throwable failure) {
    Page page = new Page(controls, controls.texts.get("quit"), "");
    Notice notice =
        new Notice()
            .show(Styles.WARNING, controls.texts.problem(failure), controls.texts.detail(failure));
    Button anyway =
        Controls.styled(controls.button("quit.force", () -> quit(true, () -> {})), Styles.DANGER);
    page.add(notice)
        .buttons(controls.primary("retry", this::quit), anyway, controls.back("cancel"));
    boolean isBusy = AppException.of(failure).kind() == AppException.Kind.BUSY;
    Optional<VaultView> busy =
        controls.navigator.vaults.stream()
            .filter(
                view ->
                    isBusy
                        && view.status() != null
                        && controls.model.hosting().hosts(view.folder()))
            .findFirst();
    if (isBusy) {
      page.text("lock.force.text");
    }
    if (busy.isPresent()) {
      actions.nameHolders(notice, busy.get(), failure);
      controls.navigator.showWhileUnlocked(busy.get().folder(), page);
    } else {
      controls.navigator.show(page);
    }
    raise();
  }

  public boolean hasEnded() {
    return ended.isDone();
  }

  public void awaitEnd() {
    ended.join();
  }
}
