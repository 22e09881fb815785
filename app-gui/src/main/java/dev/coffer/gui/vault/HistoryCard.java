package dev.coffer.gui.vault;

import atlantafx.base.theme.Styles;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.history.VaultHistory;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.Tasks;
import dev.coffer.gui.controls.Texts;
import dev.coffer.gui.files.FileAccess;
import java.util.concurrent.Callable;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/**
 * History on an unlocked vault's page: its switch and its size, which keep themselves up to date.
 * It offers history for a vault that has never had it, until the user has answered.
 */
final class HistoryCard extends VBox {
  /** The offer, which is shown instead of this card. */
  final VBox offer = Controls.styled(new VBox(10), "notice", Styles.ACCENT);

  private final Controls controls;
  private final FileAccess files;
  private final Page page;
  private final VaultView view;
  private final VaultStatus status;
  private final CheckBox keeps;
  private final Label size = Controls.paragraph(" ");
  private final Hyperlink clear;
  private VaultHistory.State shown = VaultHistory.State.UNKNOWN;
  private boolean isReading;

  /** Counts the user's changes, so that a read from before one is not shown after it. */
  private int changes;

  HistoryCard(Controls controls, FileAccess files, Page page, VaultView view, VaultStatus status) {
    super(8);
    this.controls = controls;
    this.files = files;
    this.page = page;
    this.view = view;
    this.status = status;
    keeps = controls.check("history", false);
    keeps.setDisable(status.readOnly());
    keeps.setOnAction(event -> setOn(keeps.isSelected()));
    clear = controls.link("history.clear", this::askToClear);
    offer
        .getChildren()
        .addAll(
            Controls.paragraph(controls.texts.get("history.offer")),
            Controls.flow(
                controls.button("history.offer.yes", () -> setOn(true)),
                controls.button("history.offer.no", this::decline)));
    Controls.styled(this, "card").getChildren().addAll(keeps, size, clear);
    show(shown);
    // Until the first answer, an unticked box would say that history is off.
    Controls.setShown(this, false);
    readVault();
    Tasks.repeatWhileShown(this, 1000, this::poll);
  }

  /** Reads the vault itself if this process has it open. That counts as a use of the vault. */
  private void readVault() {
    controls
        .model
        .browsing()
        .browser(status.vault())
        .ifPresentOrElse(browser -> read(new VaultHistory(browser)::state), this::poll);
  }

  /** The status tells less than the vault, but needs no password and lets the idle lock run. */
  private void poll() {
    VaultHistory.State before = shown;
    if (!isReading) {
      read(() -> before.with(controls.model.historyStatus(status.vault())));
    }
  }

  private void read(Callable<VaultHistory.State> source) {
    int changesBefore = changes;
    isReading = true;
    controls.tasks.run(
        source,
        state -> {
          isReading = false;
          if (changes == changesBefore) {
            show(state);
          }
        },
        failure -> isReading = false);
  }

  private void decline() {
    page.perform(
        () -> controls.model.editor().change(view.folder(), vault -> vault.declinedHistory = true),
        controls.navigator::back);
  }

  private void show(VaultHistory.State state) {
    shown = state;
    Texts texts = controls.texts;
    keeps.setText(
        state.days() == 0 ? texts.get("history.keep") : texts.count("history.keep", state.days()));
    keeps.setAccessibleText(keeps.getText());
    keeps.setSelected(state.isOn());
    String bytes = texts.size(state.size());
    if (state.size() == 0) {
      size.setText(texts.get(state.isOn() ? "history.size.none" : "history.off"));
    } else {
      size.setText(texts.get(state.isOn() ? "history.size" : "history.size.off", bytes));
    }
    Controls.setShown(clear, state.size() > 0 && !status.readOnly());
    boolean offers = !state.wasEverSet() && !view.vault().declinedHistory() && !status.readOnly();
    Controls.setShown(offer, offers);
    Controls.setShown(this, !offers);
  }

  private void setOn(boolean isOn) {
    changes++;
    files.withHistory(
        view,
        history -> {
          Page current = page.getScene() != null ? page : pageAfterPassword();
          current.perform(
              () -> history.setOn(isOn),
              () -> {
                changes++;
                if (current.equals(page)) {
                  readVault();
                } else {
                  controls.navigator.back();
                }
              });
        });
  }

  /** The password was asked for, so the vault's page is gone, and a failure needs another one. */
  private Page pageAfterPassword() {
    Page next = Page.titled(controls, "history", view).buttons(controls.back("done"));
    controls.navigator.showWhileUnlocked(view.folder(), next);
    return next;
  }

  private void askToClear() {
    files.withHistory(
        view,
        history -> {
          Page question = Page.titled(controls, "history.clear.title", view);
          Button yes =
              controls.button(
                  "trash.purge", () -> question.perform(history::clear, controls.navigator::back));
          Button cancel = controls.back("cancel");
          question.text("history.clear.text").buttons(Controls.styled(yes, Styles.DANGER), cancel);
          controls.navigator.showWhileUnlocked(view.folder(), question.focus(cancel));
        });
  }
}
