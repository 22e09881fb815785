package dev.coffer.gui;

import dev.coffer.crypto.slot.Fingerprint;
import dev.coffer.fs.slots.KnownKeys;
import java.nio.file.Path;
import java.util.Locale;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Visits the screens for key slots, invitations and revocation. */
class PeopleScreensTest extends ScreenFixture {
  @ParameterizedTest
  @MethodSource("longestLanguages")
  void thePeoplePagesFitToo(String language) throws Exception {
    this.language = language;
    Path vault = listedVault("Dropbox/Family");
    PeopleTest.addMembers(vault);
    start(Locale.forLanguageTag(language), size());
    check("unlock-slots", "identity-use");
    click("options");
    click("people-title");
    check("people-password", "next");
    type("password", "Alice");
    click("next");
    check("people", "people-invite");
    click("people-token");
    check("people-token", "token-add");
    click("cancel");
    click("people-invite");
    type("invite-name", "Carol");
    check("people-invite", "invite-go");
    click("invite-go");
    check("people-code", "invite-code");
    String code = ((TextInputControl) find("invite-code")).getText();
    click("done");
    click("people-revoke");
    check("revoke-who", "revoke-who");
    click("cancel");
    click("people-remove");
    check("people-remove", "people-remove-yes");
    click("people-revoke");
    find("revoke-who");
    click("next");
    click("revoke-keep");
    check("revoke-keep", "revoke-keep");
    click("next");
    setNewPassword(STRONG);
    check("revoke-where", "revoke-go");
    click("revoke-go");
    see(texts.get("revoke.done"));
    check("revoke-done", "recovery-show");
    model.editor().change(vault, entry -> entry.readOnly = false);
    // The window rebuilds the vault's page when it notices that, and would lose what was typed.
    until(() -> !onUi(() -> app.navigator().find(vault).orElseThrow().vault().readOnly()));
    chooseRow(texts.get("revoke.old", "Family"));
    new KnownKeys(home.folder(), vault).remember(new Fingerprint("0".repeat(32)), null);
    find("unlock");
    type("password", code);
    click("unlock");
    check("new-keys", "keys-accept");
    click("keys-accept");
    check("invited", "change");
  }
}
