package dev.coffer.gui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.Preferences;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.files.VaultBrowser;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.gui.controls.Texts;
import dev.coffer.gui.preview.Samples;
import dev.coffer.gui.start.AdvancedChoices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Visits the screens of everyday use in each language. */
class ScreensTest extends ScreenFixture {
  /** So a screen that fits in one theme fits in the other, and needs only one visit. */
  @Test
  void theThemesDifferOnlyInColoursAndShadows() throws IOException {
    assertThat(layoutOf(new PrimerDark()))
        .hasSizeGreaterThan(1000)
        .isEqualTo(layoutOf(new PrimerLight()));
  }

  private static List<String> layoutOf(Theme theme) throws IOException {
    try (InputStream sheet = Theme.class.getResourceAsStream(theme.getUserAgentStylesheet())) {
      return new String(sheet.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.matches(" *(-color-[\\w-]+|-fx-[\\w-]*(color|fill|effect)):.*"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("languages")
  void nothingIsCutOffAndEveryControlHasAName(String language) throws Exception {
    this.language = language;
    Preferences.Theme theme =
        Texts.LANGUAGES.indexOf(language) % 2 == 0
            ? Preferences.Theme.LIGHT
            : Preferences.Theme.DARK;
    new VaultListModel(home).setPreferences(new Preferences(theme, false, false, false));
    start(Locale.forLanguageTag(language), size());
    check("welcome", "welcome-new");
    picked = userHome.resolve("Dropbox");
    click("welcome-open");
    click("open-folder");
    see(texts.get("reason.no_vault"));
    check("no-vault", "open-folder");
    click("sidebar-new");
    type("new-name", "Personal");
    click("choose");
    setNewPassword(STRONG);
    see(texts.get("password.strength.4"));
    check("new-vault", "new-create");
    click("new-create");
    check("recovery-key", "recovery-unlock");
    click("recovery-safe");
    click("recovery-unlock");
    find("lock");
    addOtherVaults();
    visitUnlocked(drive());
    visitLocked();
    visitLayers();
    visitHelp();
  }

  private void visitHelp() throws IOException {
    click("help");
    check("help", "help-guide");
    click("help-guide");
    check("guide", "back");
  }

  private void visitLayers() throws Exception {
    click("sidebar-new");
    type("new-name", "Research");
    setNewPassword(STRONG);
    click("new-advanced");
    check("advanced-usual", "advanced-add");
    click("advanced-pad");
    select("advanced-spread", AdvancedChoices.Spread.ERASURE);
    for (String place : List.of("Dropbox", "Disk")) {
      picked = Files.createDirectories(userHome.resolve(place));
      click("advanced-add");
    }
    check("advanced", "advanced-parity");
    click("done");
    check("new-vault-layers", "new-create");
    click("new-create");
    click("recovery-safe");
    TreeDeletion.deleteIfExists(userHome.resolve("Disk"));
    click("recovery-unlock");
    see(texts.get("store.missing"));
    check("stores", "layers");
  }

  private void visitUnlocked(Path drive) throws Exception {
    // Only rows that are in sight can be clicked.
    int photos = size().height() < 600 ? 1 : 7;
    Files.createDirectory(drive.resolve("Taxes 2026"));
    Path receipts = Files.createDirectory(drive.resolve("Taxes 2026/Receipts"));
    for (String name : List.of("Dentist.pdf", "Train.pdf")) {
      Files.write(receipts.resolve(name), new byte[12_000]);
    }
    TreeDeletion.deleteIfExists(receipts);
    Files.writeString(drive.resolve("Packing list.txt"), "Tent\nStove\nMaps\n");
    for (int number = 1; number <= photos; number++) {
      Files.write(
          drive.resolve("IMG_" + number + ".jpg"), Samples.picture("jpeg", 320, 240, number));
    }
    Files.write(drive.resolve("Holiday.mp4"), new byte[100_000]);
    see(texts.get("card.encrypted.cloud", "Dropbox"));
    if (PICTURE_SIZE != null) {
      see(texts.of(VaultView.State.NEEDS_UPGRADE));
      // The space used has been counted again, and is over 100 kB.
      until(() -> allText().matches("(?s).*\\n1\\d\\d([.,]\\d)?.k.*"));
    }
    check("unlocked", "lock");
    click("browse");
    chooseRow("Packing list.txt");
    find("preview-text");
    click("browse-delete");
    check("browser-delete", "trash-undo");
    chooseFromMore("trash-show");
    check("trash", "preview-text");
    click("trash-empty");
    check("trash-empty", "history-confirm");
    click("cancel");
    click("trash-restore");
    check("trash-restored", "history-show");
    click("history-show");
    visitVersions(drive);
    chooseRow("IMG_1.jpg");
    click("browse-grid");
    picked = Files.writeString(userHome.resolve("Tickets.pdf"), "");
    click("browse-add");
    see(texts.count("browse.count", photos + 4));
    find("browse-dismiss");
    check("browser", "preview-picture");
    click("browse-add");
    check("browser-replace", "browse-replace");
    click("browse-skip");
    click("browse-dismiss");
    click("browse-close");
    click("history-clear");
    check("history-clear", "trash-purge");
    click("cancel");
    visitHealth(drive);
    occupy(drive);
    click("preferences");
    check("preferences", "quit");
    click("quit");
    see(texts.get("lock.holder.folder", "sleep"));
    check("quit", "quit-force");
    click("cancel");
    click("lock");
    see(texts.get("lock.holder.folder", "sleep"));
    check("busy", "lock-force");
    click("lock-force");
  }

  private void visitVersions(Path drive) throws IOException {
    Files.writeString(drive.resolve("Packing list.txt"), "Tent\n");
    click("versions-show");
    see(texts.get("versions.current"));
    check("versions", "preview-text");
    click("trash-restore");
    click("history-show");
    chooseFromMenu("Taxes 2026", "rewind-chosen");
    check("restore-folder", "rewind-when");
    ComboBox<?> when = (ComboBox<?>) find("rewind-when");
    robot.interact(() -> when.getSelectionModel().selectLast());
    check("restore-time", "rewind-clock");
    robot.interact(() -> when.getSelectionModel().selectFirst());
    click("trash-restore");
    check("restore-done", "history-show");
    click("done");
    seeChosen("Taxes 2026");
    robot.push(new KeyCodeCombination(KeyCode.DELETE, KeyCombination.SHIFT_DOWN));
    check("browser-purge", "browse-delete-yes");
    click("cancel");
  }

  private void visitHealth(Path drive) throws Exception {
    Path vault = userHome.resolve("Dropbox/Personal");
    VaultBrowser browser = model.browsing().browser(vault).orElseThrow();
    Path list = vault.resolve(browser.storedPath(browser.root().resolve("Packing list.txt")));
    String mark = " (Laptop's conflicted copy 2026-12-31).c9r";
    Files.copy(list, list.resolveSibling(list.getFileName().toString().replace(".c9r", mark)));
    Files.writeString(drive.resolve("Packing list.txt"), "Tent\nStove\nMaps\nCompass\n");
    Path video = vault.resolve(browser.storedPath(browser.root().resolve("Holiday.mp4")));
    Files.write(video, Arrays.copyOf(Files.readAllBytes(video), 70_000));
    Path plain = Files.writeString(vault.resolve("Passport.txt"), "");
    until(
        () -> {
          Trees.names(drive);
          var unused =
              catchIOException(() -> Files.readAllBytes(browser.root().resolve("Holiday.mp4")));
          return allText().contains(texts.count("events.count", 2));
        });
    check("unlocked-events", "unencrypted-move");
    Files.delete(plain);
    click("events-show");
    check("events", "conflict-compare");
    click("conflict-compare");
    until(() -> shown("#conflict-preview").size() == 2);
    check("conflict", "conflict-both");
    click("cancel");
    find("issues");
    click("health");
    check("health", "health-check");
    click("health-check");
    check("health-result", "health-lock_repair");
    click("health-lock_repair");
    check("health-repaired", "issues-saved-show");
    click("done");
    find("lock");
  }

  private void visitLocked() throws Exception {
    find("unlock");
    type("password", "wrong");
    click("unlock");
    see(texts.get("problem.password"));
    check("unlock", "unlock");
    click("options");
    check("options", "options-name");
    click("new-advanced");
    check("options-drive", "options-frontend");
    click("change-title");
    check("change-password", "password-old");
    click("cancel");
    click("unlock-forgot");
    check("reset-password", "recovery-key");
    chooseRow("Archive");
    check("missing", "missing-find");
    click("forget");
    check("remove", "forget-yes");
    chooseRow("Photos");
    check("upgrade", "upgrade");
    type("password", PASSWORD);
    click("upgrade");
    find("unlock");
    model
        .editor()
        .update(new KnownVault(userHome.resolve("Photos"), "webdav", null, false, 0, false));
    until(() -> onUi(() -> app.navigator().chosen.get().orElseThrow().vault().frontend() != null));
    unlock(PASSWORD);
    find("history-offer-yes");
    check("webdav", "drive-password");
    click("lock");
    find("unlock");
    Files.delete(userHome.resolve("Photos/masterkey.cryptomator"));
    check("lost-key", "lost-restore");
    TestVaults.create(userHome.resolve("Dropbox/Family"));
    click("sidebar-open");
    check("open", "found-add");
  }

  private void addOtherVaults() throws IOException {
    TreeDeletion.deleteIfExists(model.editor().add(TestVaults.create(userHome.resolve("Archive"))));
    Path old = model.editor().add(TestVaults.create(userHome.resolve("Photos")));
    Path keyFile = old.resolve("masterkey.cryptomator");
    MasterkeyFileAccess keyFiles = new MasterkeyFileAccess(new byte[0], new SecureRandom());
    try (Masterkey key = keyFiles.load(keyFile, PASSWORD)) {
      keyFiles.persist(key, keyFile, PASSWORD, 7);
    }
    Files.delete(old.resolve("vault.cryptomator"));
  }
}
