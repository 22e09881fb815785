package dev.coffer.gui.vault;

import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.VaultKeyring;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.SecretField;
import dev.coffer.gui.controls.Tasks;
import dev.coffer.gui.health.ProblemBanners;
import dev.coffer.gui.keys.KeyPages;
import dev.coffer.gui.people.CredentialPages;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javax.inject.Inject;
import org.kordamp.ikonli.feather.Feather;

/** A locked vault's page. */
final class UnlockPage {
  private final Controls controls;
  private final VaultActions actions;
  private final ProblemBanners banners;
  private final KeyPages keyPages;
  private final CredentialPages credentials;

  @Inject
  UnlockPage(
      Controls controls,
      VaultActions actions,
      ProblemBanners banners,
      KeyPages keyPages,
      CredentialPages credentials) {
    this.credentials = credentials;
    this.controls = controls;
    this.actions = actions;
    this.banners = banners;
    this.keyPages = keyPages;
  }

  Page build(VaultView view) {
    Page page = Page.of(controls, view);
    banners.addTo(page, view);
    VaultKeyring keys = controls.model.keys(view.folder());
    SecretField password = new SecretField(controls, "password");
    CheckBox remember = controls.check("unlock.remember", false);
    Label saved = Controls.hint(controls.texts.get("unlock.saved"));
    Controls.setShown(saved, false);
    password.getChildren().add(saved);
    controls.tasks.runOptional(
        keys::hasSavedPassword,
        isSaved -> {
          remember.setSelected(isSaved);
          Controls.setShown(saved, isSaved);
        });
    Button unlock =
        controls.primary(
            "unlock",
            () -> {
              String typed = password.text();
              boolean remembers = remember.isSelected();
              if (typed.isEmpty() && !saved.isVisible()) {
                page.focus(password.hidden).showError("problem.empty");
                return;
              }
              KnownVault vault = controls.model.known(view.folder());
              credentials.open(
                  page,
                  view,
                  () -> controls.model.hosting().unlock(vault, typed, remembers),
                  status -> {
                    unlocked(view, status);
                    if (controls.model.hosting().isUnlockedByInvitation(view.folder())) {
                      controls.navigator.show(
                          credentials.welcome(
                              view,
                              () -> typed.isEmpty() ? keys.savedPassword().orElse("") : typed));
                    }
                  },
                  failure -> {
                    password.hidden.requestFocus();
                    password.hidden.selectAll();
                  });
            });
    Runnable countDown =
        () -> {
          long seconds = controls.model.throttle().secondsLeft(view.folder());
          unlock.setDisable(seconds > 0);
          unlock.setText(
              seconds > 0
                  ? controls.texts.get("unlock.wait", seconds)
                  : controls.texts.get("unlock"));
        };
    Tasks.repeatWhileShown(unlock, 200, countDown);
    Node alternatives =
        credentials.alternatives(
            page,
            view,
            credential ->
                controls.model.hosting().unlock(controls.model.known(view.folder()), credential),
            status -> unlocked(view, status));
    page.add(password, remember, alternatives)
        .buttons(
            unlock,
            controls.button("options", Feather.SLIDERS, () -> actions.showOptions(view)),
            controls.link("unlock.forgot", () -> controls.navigator.show(keyPages.reset(view))));
    return page.focus(password.hidden);
  }

  /** Adds a way to this page to that of a vault without its key file, which members do not need. */
  Page offerSlots(Page lost, VaultView view) {
    Node offer = controls.button("unlock.slot", () -> credentials.showForm(build(view)));
    Controls.setShown(offer, false);
    controls.tasks.runOptional(
        controls.model.keys(view.folder())::slotKinds,
        kinds ->
            Controls.setShown(
                offer,
                !kinds.isEmpty()
                    && view.state() == VaultView.State.KEY_FILE_LOST
                    && view.vault().keyFile() == null));
    return lost.add(offer);
  }

  private void unlocked(VaultView view, VaultStatus status) {
    credentials.closePages();
    controls.navigator.refresh(() -> {});
    if (controls.model.known(view.folder()).opensFolder()) {
      actions.openFolder(view, status);
    }
  }
}
