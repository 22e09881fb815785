package dev.coffer.gui.people;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.coffer.app.base.Text;
import dev.coffer.app.desktop.People;
import dev.coffer.crypto.slot.SlotKind;
import dev.coffer.fs.slots.VerifiedSlot;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.CopyMeter;
import dev.coffer.gui.controls.NewPasswordFields;
import dev.coffer.gui.controls.Notice;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.Texts;
import dev.coffer.gui.keys.KeyPages;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * The steps of taking access away: who leaves, who stays, the new vault, and what is left to do.
 */
final class RevocationPages {
  private final Controls controls;
  private final KeyPages keyPages;
  private final PeopleSession session;
  private final List<VerifiedSlot> slots;
  private final Function<Page, Button> cancel;
  private final Set<UUID> kept = new HashSet<>();

  /** Null for someone without a slot. */
  private @Nullable VerifiedSlot leaver;

  RevocationPages(
      Controls controls,
      KeyPages keyPages,
      PeopleSession session,
      List<VerifiedSlot> slots,
      Function<Page, Button> cancel) {
    this.controls = controls;
    this.keyPages = keyPages;
    this.session = session;
    this.slots = slots;
    this.cancel = cancel;
  }

  private Page page() {
    return Page.titled(controls, "revoke.title", session.view);
  }

  void askWho(@Nullable VerifiedSlot suggested) {
    Page page = page();
    List<Optional<VerifiedSlot>> choices =
        Stream.concat(Stream.of(Optional.<VerifiedSlot>empty()), slots.stream().map(Optional::of))
            .toList();
    ComboBox<Optional<VerifiedSlot>> who =
        controls.choice(
            choices,
            Optional.ofNullable(suggested),
            choice ->
                choice
                    .map(slot -> Text.printable(slot.name()))
                    .orElseGet(() -> controls.texts.get("revoke.unlisted")));
    session.show(
        page.text("revoke.text")
            .field("revoke.who", who)
            .buttons(
                controls.primary("next", () -> askWhoStays(who.getValue().orElse(null))),
                cancel.apply(page))
            .focus(who));
  }

  private void askWhoStays(@Nullable VerifiedSlot leaving) {
    leaver = leaving;
    List<VerifiedSlot> others =
        slots.stream()
            .filter(slot -> leaving == null || !slot.member().id().equals(leaving.member().id()))
            .toList();
    if (others.isEmpty()) {
      askWhere();
      return;
    }
    Page page = page().text("revoke.keep.text");
    page.section("revoke.keep", others.stream().map(this::keepBox).toArray(VBox[]::new));
    session.show(page.buttons(controls.primary("next", this::askWhere), cancel.apply(page)));
  }

  private VBox keepBox(VerifiedSlot slot) {
    CheckBox box = controls.check("revoke.keep", false);
    box.setText(Text.printable(slot.name()));
    box.setMnemonicParsing(false);
    box.setAccessibleText(box.getText());
    box.selectedProperty()
        .subscribe(
            isKept -> {
              if (isKept) {
                kept.add(slot.id());
              } else {
                kept.remove(slot.id());
              }
            });
    VBox details = SlotLabels.details(controls, slot);
    if (slot.kind() == SlotKind.INVITATION) {
      details
          .getChildren()
          .add(Controls.paragraph(controls.texts.get("revoke.invitation"), "hint", Styles.WARNING));
    }
    details.setPadding(new Insets(0, 0, 0, 26));
    return new VBox(2, box, details);
  }

  private void askWhere() {
    Page page = page();
    Path old = session.view.folder();
    TextField name = new TextField(controls.texts.get("revoke.name", old.getFileName()));
    Path parent = requireNonNullElse(old.getParent(), old);
    ComboBox<Path> place = controls.choice(List.of(parent), parent, Texts::place);
    Runnable choose =
        () ->
            controls
                .choosers
                .folder(page, controls.texts.get("new.place"))
                .ifPresent(
                    chosen -> {
                      place.getItems().add(chosen);
                      place.setValue(chosen);
                    });
    NewPasswordFields password = new NewPasswordFields(controls);
    Runnable start =
        () -> {
          String typed = name.getText().strip();
          if (Controls.isBadFolderName(typed)) {
            page.focus(name).showError("problem.name");
          } else {
            password.whenAccepted(
                page, secret -> copy(page, place.getValue().resolve(typed), secret));
          }
        };
    controls.tasks.runOptional(
        session.people::hasLayers,
        hasLayers -> {
          if (hasLayers) {
            page.notice.show(Styles.WARNING, controls.texts.get("revoke.layers"), "");
          }
        });
    String losing =
        slots.stream()
            .filter(slot -> !kept.contains(slot.id()))
            .map(slot -> Text.printable(slot.name()))
            .collect(joining(", "));
    if (!losing.isEmpty()) {
      page.text("revoke.losing", losing);
    }
    session.show(
        page.text("revoke.where.text")
            .field("new.name", name)
            .field("new.place", place, controls.button("choose", choose))
            .add(password)
            .buttons(controls.primary("revoke.go", start), cancel.apply(page))
            .focus(name));
  }

  /** A failure leads back to the form, from which the same answers resume the copy. */
  private void copy(Page form, Path folder, String password) {
    CopyMeter meter = new CopyMeter();
    session.showLongTask(
        page().text("revoke.copying").add(meter.newBar()).buttons(controls.back("cancel")));
    Set<UUID> chosen = Set.copyOf(kept);
    VerifiedSlot leaving = leaver;
    String oldName = controls.texts.get("revoke.old", session.view.vault().name());
    controls.tasks.run(
        () -> {
          People.Revoked revoked = session.people.revoke(leaving, chosen, folder, password, meter);
          session.people.markAsReplaced(oldName);
          return revoked;
        },
        revoked -> controls.navigator.goTo(revoked.folder(), done(revoked)),
        failure -> {
          form.notice.report(controls.texts, meter.firstFailureOr(failure));
          session.showLongTask(form);
        });
  }

  private Page done(People.Revoked revoked) {
    Page page =
        new Page(
            controls,
            controls.texts.get("revoke.done"),
            Text.printable(controls.model.known(revoked.folder()).name()));
    if (revoked.damaged() > 0) {
      page.add(
          new Notice()
              .show(Styles.DANGER, controls.texts.count("revoke.damaged", revoked.damaged()), ""));
    }
    Runnable recoveryKey =
        () ->
            controls
                .navigator
                .find(revoked.folder())
                .ifPresent(view -> controls.navigator.show(keyPages.showRecoveryKey(view)));
    page.text("revoke.step.recovery");
    if (!kept.isEmpty()) {
      page.text("revoke.step.share", Texts.place(revoked.folder()))
          .add(
              new VBox(
                  4,
                  Controls.paragraph(controls.texts.get("revoke.step.tell")),
                  Controls.paragraph(revoked.keys().toString(), "key")));
    }
    String old = controls.texts.get("revoke.step.old", Texts.place(session.view.folder()));
    return page.add(new Notice().show(Styles.WARNING, old, ""))
        .buttons(controls.primary("recovery.show", recoveryKey), controls.back("done"));
  }
}
