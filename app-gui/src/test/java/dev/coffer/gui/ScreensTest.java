package dev.coffer.gui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.Preferences;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.WindowSize;
import dev.coffer.app.desktop.files.VaultBrowser;
import dev.coffer.app.selftest.Behaviour;
import dev.coffer.crypto.slot.Fingerprint;
import dev.coffer.fs.slots.KnownKeys;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.KnownForeignVaults;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.gui.controls.AppIcon;
import dev.coffer.gui.controls.Texts;
import dev.coffer.gui.preview.Samples;
import dev.coffer.gui.start.AdvancedChoices;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.transform.Scale;
import javax.imageio.ImageIO;
import org.cryptomator.cryptolib.api.Masterkey;
import org.cryptomator.cryptolib.common.MasterkeyFileAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Visits every screen in each language, and checks it. With {@code -Dcoffer.screens=WIDTHxHEIGHT},
 * the window has that size, and each screen's picture in both themes is left in {@code
 * target/screens}. {@code -Dcoffer.languages=en,es} visits only those.
 */
class ScreensTest extends BrowserFixture {
  private static final String PICTURE_SIZE = System.getProperty("coffer.screens");

  private String language;

  static List<String> languages() {
    return List.of(
        System.getProperty("coffer.languages", String.join(",", Texts.LANGUAGES)).split(",", -1));
  }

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

  @ParameterizedTest
  @MethodSource("peopleLanguages")
  void anotherToolsVaultIsCopiedOnPagesThatFit(String language) throws Exception {
    this.language = language;
    start(Locale.forLanguageTag(language), size());
    picked = Files.createDirectory(userHome.resolve("Future"));
    Files.createFile(picked.resolve("vault.uvf"));
    click("welcome-open");
    click("open-folder");
    see("Unified Vault Format");
    check("foreign-unsupported", "open-folder");
    picked = KnownForeignVaults.rclone(userHome.resolve("Dropbox/Papers"));
    Files.createFile(picked.resolve("stray"));
    click("open-folder");
    check("foreign", "foreign-go");
    type("foreign-password", "wrong");
    setNewPassword(STRONG);
    click("foreign-go");
    see(texts.get("foreign.wrong"));
    type("foreign-password", KnownForeignVaults.RCLONE_PASSWORD);
    click("foreign-go");
    see(texts.count("foreign.copied", 1));
    see(texts.count("foreign.damaged", 1));
    check("foreign-done", "next");
    click("next");
    click("recovery-safe");
    click("recovery-unlock");
    find("lock");
    assertThat(drive().resolve("a")).hasContent("hi");
  }

  /** German has the longest texts, so it stands for the others unless pictures are wanted. */
  static List<String> peopleLanguages() {
    return PICTURE_SIZE == null ? List.of("de") : languages();
  }

  @ParameterizedTest
  @MethodSource("peopleLanguages")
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

  @Test
  void leavingTheSelfTestStopsItAndCleansUp() throws Exception {
    language = "de";
    List<String> earlier = selfTestFolders();
    start(Locale.GERMAN, size());
    click("help");
    click("selftest");
    check("self-test-running", "selftest-mount");
    Node rows = find("selftest-mount").getParent();
    assertThat(selfTestFolders()).isNotEqualTo(earlier);

    click("cancel");

    find("help-guide");
    until(() -> earlier.containsAll(selfTestFolders()));
    assertThat(onUi(() -> rows.lookup("#selftest-clean-up"))).as("a last result").isNull();
  }

  private static List<String> selfTestFolders() throws IOException {
    return Trees.names(Path.of(System.getProperty("java.io.tmpdir"))).stream()
        .filter(name -> name.startsWith("coffer-self-test-"))
        .toList();
  }

  /**
   * A whole run takes ten seconds, so it is made only for the pictures. A busy machine may reach
   * the app's time limit, so this does not ask that all tests pass, as {@code SelfTestIT} does.
   */
  @ParameterizedTest
  @MethodSource("languages")
  @EnabledIfSystemProperty(named = "coffer.screens", matches = ".+")
  void theSelfTestShowsEachResultAndCopiesItsReport(String language) throws Exception {
    this.language = language;
    start(Locale.forLanguageTag(language), size());
    click("help");
    click("selftest");
    check("self-test", "selftest-copy");
    click("selftest-copy");

    String report = onUi(() -> Clipboard.getSystemClipboard().getString());
    assertThat(report).containsPattern("^mount +works").containsPattern("\nfrontend +fuse\n");
    for (Behaviour behaviour : Behaviour.values()) {
      boolean works = report.matches("(?s)(.*\n)?" + behaviour.word() + " +works\n.*");
      String sentence = texts.get("selftest.works", texts.of(behaviour));
      assertThat(find("selftest-" + behaviour.word()).getAccessibleText().equals(sentence))
          .as(behaviour.word())
          .isEqualTo(works);
    }
    click("back");
    find("help-guide");
  }

  private static WindowSize size() {
    if (PICTURE_SIZE == null) {
      return WindowSize.SMALLEST;
    }
    String[] sides = PICTURE_SIZE.split("x", 2);
    return new WindowSize(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]), false);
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
    VaultBrowser browser = model.browser(vault).orElseThrow();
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

  private void check(String screen, String id) throws IOException {
    find(id);
    if (PICTURE_SIZE != null) {
      savePicture(screen, new PrimerLight());
      savePicture(screen, new PrimerDark());
    }
    assertThat(onUi(this::flaws)).as(screen).isEmpty();
  }

  private void savePicture(String screen, Theme theme) throws IOException {
    BufferedImage picture =
        onUi(
            () -> {
              Application.setUserAgentStylesheet(theme.getUserAgentStylesheet());
              SnapshotParameters scaled = new SnapshotParameters();
              scaled.setTransform(new Scale(stage.getOutputScaleX(), stage.getOutputScaleY()));
              return AppIcon.forAwt(stage.getScene().getRoot().snapshot(scaled, null));
            });
    String name = "%s-%s-%s.png".formatted(screen, language, theme.isDarkMode() ? "dark" : "light");
    ImageIO.write(
        picture, "png", Files.createDirectories(Path.of("target/screens")).resolve(name).toFile());
  }

  /** Runs as one step on the UI thread: a label that changed since the layout is not yet drawn. */
  private List<String> flaws() {
    Parent root = stage.getScene().getRoot();
    root.applyCss();
    root.layout();
    List<String> flaws = new ArrayList<>();
    for (Node node : root.lookupAll("*").stream().filter(AppFixture::isShown).toList()) {
      // A label shows its text through a child, which gets the shortened form.
      if (node instanceof Labeled label
          && !label.getStyleClass().contains("path")
          && label.lookup(".text") instanceof javafx.scene.text.Text drawn
          && drawn.getParent() == label
          && !drawn.getText().equals(requireNonNullElse(label.getText(), ""))) {
        flaws.add("%s is drawn as '%s'".formatted(label, drawn.getText()));
      }
      if (node instanceof ButtonBase
          && node.localToScene(node.getLayoutBounds()).getMaxX() > stage.getScene().getWidth()) {
        flaws.add(node + " reaches out of the window");
      }
      if (node instanceof Button button
          && button.isDefaultButton()
          && node.getParent().getParent().getParent().getStyleClass().contains("page-footer")
          && DirectRobot.centreOf(node).getY() > stage.getScene().getHeight()) {
        flaws.add(node + " is below the window");
      }
      if ((node instanceof ButtonBase
              || node instanceof TextInputControl
              || node instanceof ComboBox)
          && requireNonNullElse(node.getAccessibleText(), "").isBlank()) {
        flaws.add(node + " has no name");
      }
    }
    return flaws;
  }
}
