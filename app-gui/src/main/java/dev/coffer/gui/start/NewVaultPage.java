package dev.coffer.gui.start;

import dev.coffer.app.desktop.DesktopEnvironment;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.discovery.CloudFolders;
import dev.coffer.app.desktop.history.VaultHistory;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.NewPasswordFields;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.Texts;
import dev.coffer.gui.keys.RecoveryKeyPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javax.inject.Inject;

/** Asks for a new vault's name, place and password, and goes on to its recovery key. */
final class NewVaultPage {
  private final Controls controls;
  private final RecoveryKeyPage recoveryKey;

  @Inject
  NewVaultPage(Controls controls, RecoveryKeyPage recoveryKey) {
    this.controls = controls;
    this.recoveryKey = recoveryKey;
  }

  Node build() {
    Page page = new Page(controls, controls.texts.get("new.title"), "");
    TextField name = new TextField();
    Path home = DesktopEnvironment.userHome();
    ComboBox<Path> place =
        controls.choice(
            List.of(home),
            home,
            path -> path.equals(home) ? controls.texts.get("new.home") : Texts.place(path));
    controls.tasks.runOptional(() -> CloudFolders.of(home).places(), place.getItems()::addAll);
    Button browse = placeChooser(page, place);
    NewPasswordFields password = new NewPasswordFields(controls);
    ObjectProperty<AdvancedChoices> choices = new SimpleObjectProperty<>(AdvancedChoices.USUAL);
    Label summary = Controls.hint("");
    choices.subscribe(
        chosen -> {
          summary.setText(summaryOf(chosen));
          Controls.setShown(summary, !summary.getText().isEmpty());
          AdvancedPage.warn(controls, page, chosen);
        });
    CheckBox history = controls.check("history", true);
    history.setText(controls.texts.count("history.keep", VaultHistory.usualDays()));
    history.setAccessibleText(history.getText());
    Runnable comeBack = () -> controls.navigator.show(page);
    Consumer<AdvancedChoices> take =
        chosen -> {
          choices.set(chosen);
          comeBack.run();
        };
    Node advanced =
        controls.link(
            "new.advanced",
            () ->
                controls.navigator.show(
                    new AdvancedPage(controls, choices.get()).build(take, comeBack)));
    Runnable create =
        () -> {
          String typed = name.getText().strip();
          if (Controls.isBadFolderName(typed)) {
            page.focus(name).showError("problem.name");
          } else {
            password.whenAccepted(
                page,
                secret ->
                    create(
                        page,
                        place.getValue(),
                        typed,
                        choices.get(),
                        history.isSelected(),
                        secret));
          }
        };
    return page.field("new.name", name)
        .field("new.place", place, browse)
        .add(password, history, new VBox(2, advanced, summary))
        .buttons(controls.primary("new.create", create), controls.back("cancel"))
        .focus(name);
  }

  /** Returns the button that adds a place of the user's choice. */
  Button placeChooser(Page page, ComboBox<Path> place) {
    return controls.button(
        "choose",
        () ->
            controls
                .choosers
                .folder(page, controls.texts.get("new.place"))
                .ifPresent(
                    chosen -> {
                      place.getItems().add(chosen);
                      place.setValue(chosen);
                    }));
  }

  /** Lists the choices that differ from the defaults. */
  private String summaryOf(AdvancedChoices choices) {
    CipherSuite usual = AdvancedChoices.USUAL.suite();
    String cipher = VaultSettings.nameOf(choices.suite());
    List<String> parts = new ArrayList<>();
    if (!cipher.equals(VaultSettings.nameOf(usual))) {
      parts.add(controls.texts.get("cipher." + cipher));
    }
    if (choices.suite().chunkSize() != usual.chunkSize()) {
      parts.add(VaultSettings.chunkSizeText(choices.suite().chunkSize()));
    }
    if (choices.pads()) {
      parts.add(controls.texts.get("layer.padding"));
    }
    if (choices.spread() != AdvancedChoices.Spread.NONE) {
      parts.add(controls.texts.of(choices.spread()));
      choices.places().forEach(place -> parts.add(Texts.place(place)));
    }
    return String.join(", ", parts);
  }

  private record Made(Path folder, String key) {}

  private void create(
      Page page,
      Path place,
      String name,
      AdvancedChoices choices,
      boolean keepsHistory,
      String password) {
    showRecoveryKey(
        page,
        () ->
            controls
                .model
                .editor()
                .create(
                    place.resolve(name),
                    choices.suite(),
                    choices.layers(place, name),
                    keepsHistory,
                    password),
        password);
  }

  /** Gets a new vault's folder in the background, and goes on to its recovery key. */
  void showRecoveryKey(Page page, Callable<Path> newVault, String password) {
    page.fetch(
        () -> {
          Path folder = newVault.call();
          return new Made(folder, controls.model.keys(folder).recoveryKey(password));
        },
        made -> {
          KnownVault vault = controls.model.known(made.folder);
          Page next = recoveryKey.build(vault, made.key);
          CheckBox isSafe = controls.check("recovery.safe", false);
          Runnable leave = () -> controls.navigator.goTo(made.folder);
          Runnable open =
              () -> next.perform(() -> controls.model.hosting().unlock(vault, password), leave);
          next.add(isSafe)
              .buttons(
                  controls.primary("recovery.unlock", () -> ifSafe(next, isSafe, open)),
                  controls.button("recovery.later", () -> ifSafe(next, isSafe, leave)));
          controls.navigator.goTo(made.folder, next);
        });
  }

  private static void ifSafe(Page page, CheckBox isSafe, Runnable action) {
    if (isSafe.isSelected()) {
      action.run();
    } else {
      page.focus(isSafe).showError("problem.unconfirmed");
      page.scrollTo(isSafe);
    }
  }
}
