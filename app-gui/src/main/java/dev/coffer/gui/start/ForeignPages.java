package dev.coffer.gui.start;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Text;
import dev.coffer.app.desktop.ForeignCopy;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.CopyMeter;
import dev.coffer.gui.controls.Navigator;
import dev.coffer.gui.controls.NewPasswordFields;
import dev.coffer.gui.controls.Notice;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.SecretField;
import dev.coffer.gui.controls.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** The steps that copy another tool's vault into a new one: a form, the copy, and its result. */
final class ForeignPages implements ChangeListener<Optional<Node>> {
  private final Controls controls;
  private final NewVaultPage newVault;
  private final ForeignCopy copy;
  private boolean hasEnded;

  ForeignPages(Controls controls, NewVaultPage newVault, ForeignCopy copy) {
    this.controls = controls;
    this.newVault = newVault;
    this.copy = copy;
  }

  private String tool() {
    return copy.settings().tool().title();
  }

  private Page page() {
    Page page =
        new Page(controls, controls.texts.get("foreign.title", tool()), Texts.place(copy.folder()));
    page.setUserData(this);
    return page;
  }

  /** Stops the copy when the user leaves these pages. */
  @Override
  public void changed(
      ObservableValue<? extends Optional<Node>> overlay,
      Optional<Node> before,
      Optional<Node> now) {
    if (now.map(Node::getUserData).filter(this::equals).isEmpty()) {
      hasEnded = true;
      overlay.removeListener(this);
      controls.tasks.runAction(copy::stop, () -> {}, failure -> {});
    }
  }

  void show() {
    Page page = page().text("foreign.text");
    SecretField oldPassword = new SecretField(controls, "foreign.password");
    List<Optional<String>> remotes =
        Stream.concat(
                copy.remotes().stream().map(Optional::of), Stream.of(Optional.<String>empty()))
            .toList();
    ComboBox<Optional<String>> remote =
        controls.choice(
            remotes,
            remotes.get(0),
            choice ->
                choice.map(Text::printable).orElseGet(() -> controls.texts.get("foreign.typed")));
    remote.valueProperty().subscribe(choice -> Controls.setShown(oldPassword, choice.isEmpty()));
    if (remotes.size() > 1) {
      page.field("foreign.remote", remote);
    }
    Path old = copy.folder();
    TextField name =
        new TextField(
            controls.texts.get("revoke.name", ("" + old.getFileName()).replaceFirst("^\\.+", "")));
    Path parent = requireNonNullElse(old.getParent(), old);
    ComboBox<Path> place = controls.choice(List.of(parent), parent, Texts::place);
    NewPasswordFields password = new NewPasswordFields(controls);
    Runnable start =
        () -> {
          String typed = name.getText().strip();
          if (Controls.isBadFolderName(typed)) {
            page.focus(name).showError("problem.name");
            return;
          }
          password.whenAccepted(
              page,
              secret ->
                  run(
                      page,
                      new ForeignCopy.Answers(
                          remote.getValue().orElse(null),
                          oldPassword.text(),
                          place.getValue().resolve(typed),
                          secret)));
        };
    controls.navigator.show(
        page.add(oldPassword)
            .field("new.name", name)
            .field("new.place", place, newVault.placeChooser(page, place))
            .add(password)
            .buttons(controls.primary("foreign.go", start), controls.back("cancel"))
            .focus(remotes.size() > 1 ? remote : oldPassword.hidden));
    controls.navigator.overlay.addListener(this);
  }

  /** A failure leads back to the form, from which the same answers resume the copy. */
  private void run(Page form, ForeignCopy.Answers answers) {
    CopyMeter meter = new CopyMeter();
    controls.navigator.show(
        page().text("foreign.copying").add(meter.newBar()).buttons(controls.back("cancel")));
    controls.tasks.run(
        () -> copy.run(answers, meter),
        copied -> controls.navigator.goTo(copied.folder(), done(copied, meter, answers)),
        failure -> {
          if (!hasEnded) {
            form.notice.report(controls.texts, meter.firstFailureOr(failure));
            explain(controls, form, failure);
            controls.navigator.show(form);
          }
        });
  }

  /** Replaces the words that are meant for Coffer's own vaults, such as those on recovery keys. */
  static void explain(Controls controls, Page page, Throwable failure) {
    AppException known = AppException.of(failure);
    if (known.kind() == AppException.Kind.WRONG_PASSWORD) {
      page.showError("foreign.wrong");
    } else if (known.kind() == AppException.Kind.UNSUPPORTED_VAULT) {
      page.notice.show(
          Styles.DANGER,
          controls.texts.get("foreign.unsupported"),
          controls.texts.translate(known.getMessage()));
    }
  }

  private Page done(ForeignCopy.Copied copied, CopyMeter meter, ForeignCopy.Answers answers) {
    String name = Text.printable(controls.model.known(copied.folder()).name());
    Page page =
        new Page(controls, controls.texts.get("revoke.done"), name)
            .add(
                Controls.paragraph(
                    controls.texts.count("foreign.copied", copied.result().files())));
    int damaged = copied.result().damaged();
    if (damaged > 0) {
      String paths =
          meter.failures().stream()
              .map(
                  failure ->
                      Text.printable(failure.source() + ": ")
                          + controls.texts.detail(failure.cause()))
              .collect(joining("\n"));
      page.add(
          new Notice()
              .show(Styles.DANGER, controls.texts.count("foreign.damaged", damaged), paths));
    }
    if (copy.settings().detection() == ForeignSettings.Detection.NONE) {
      page.add(new Notice().show(Styles.WARNING, controls.texts.get("foreign.undetected"), ""));
    }
    // Whoever presses the button is shown the recovery key.
    return Controls.styled(page, Navigator.SECRET)
        .text("foreign.old", tool())
        .buttons(
            controls.primary(
                "next",
                () -> newVault.showRecoveryKey(page, copied::folder, answers.newPassword())));
  }
}
