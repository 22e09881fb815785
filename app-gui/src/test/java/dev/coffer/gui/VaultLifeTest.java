package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.GlobalHistogramBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.drive.DriveOptions;
import dev.coffer.app.host.BackgroundHost;
import dev.coffer.app.host.IdleLock;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.gui.controls.AppIcon;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultLifeTest extends AppFixture {
  @Test
  void aNewUserMakesAVaultUsesItsDriveAndRecoversIt() throws Exception {
    start();
    click("welcome-new");
    type("new-name", "Taxes");
    picked = userHome.resolve("Dropbox");
    click("choose");
    setNewPassword("first lantern otter");
    click("new-create");
    picked = userHome.resolve("Dropbox/Taxes/key.pdf");
    click("recovery-save");
    see("The key was not saved. In the vault’s own folder");
    picked = userHome.resolve("Dropbox/key.pdf");
    click("recovery-save");
    see("the same cloud as the vault");
    assertThat(picked).doesNotExist();
    picked = userHome.resolve("key.pdf");
    click("recovery-save");
    see("The key is saved");
    String key = ((TextArea) find("recovery-key")).getText().replace("\n", "");
    assertThat(scan(AppIcon.forAwt(((ImageView) find("recovery-qr")).getImage()))).isEqualTo(key);
    try (PDDocument sheet = Loader.loadPDF(picked.toFile())) {
      assertThat(sheet.getNumberOfPages()).isOne();
      assertThat(new PDFTextStripper().getText(sheet).replaceAll("\\s", ""))
          .contains("Vault:Taxes", "Date:", key, "Forgotthepassword?");
      // The code lies between the key and the advice. A pure code scans without guesswork.
      assertThat(scan(new PDFRenderer(sheet).renderImage(0, 2).getSubimage(80, 600, 420, 390)))
          .isEqualTo(key);
    }
    click("recovery-unlock");
    see("then tick the box");
    click("recovery-safe");
    click("recovery-unlock");
    find("lock");
    click("options");
    click("recovery-show");
    type("password", "first lantern otter");
    click("recovery-show");
    picked = drive().resolve("key.pdf");
    click("recovery-save");
    see("Inside the vault, you could not reach it");
    click("done");

    assertThat(Files.getFileStore(drive()).type()).isEqualTo("fuse.coffer");
    Files.writeString(drive().resolve("note"), "text");
    occupy(drive(), drive().resolve("note"));
    click("lock");
    see("sleep has open: note");
    click("lock-force");
    find("unlock");

    click("options");
    click("change-title");
    type("password-old", "first lantern otter");
    setNewPassword("second lantern otter");
    click("change");
    click("done");
    find("unlock");
    type("password", "first lantern otter");
    click("unlock");
    see("That password is not right");
    unlock("second lantern otter");
    click("lock");

    click("unlock-forgot");
    type("recovery-key", key.substring(0, 12) + "U" + key.substring(13));
    assertThat(shown(".group.success")).hasSize(12);
    assertThat(shown(".group.danger")).hasSize(1);
    setNewPassword("third lantern otter");
    click("change");
    see("Group 2 of the key");
    type("recovery-key", key.toLowerCase(Locale.ROOT));
    click("change");
    click("done");
    assertThat(unlock("third lantern otter").resolve("note")).hasContent("text");
    assertThat(userHome.resolve("Dropbox/Taxes/vault.cryptomator")).exists();
  }

  /**
   * The binarizer for photos misreads about one rendered code in eight, so this takes the plain
   * one.
   */
  private static String scan(BufferedImage image) throws Exception {
    int width = image.getWidth();
    int height = image.getHeight();
    var pixels =
        new RGBLuminanceSource(width, height, image.getRGB(0, 0, width, height, null, 0, width));
    return new QRCodeReader()
        .decode(
            new BinaryBitmap(new GlobalHistogramBinarizer(pixels)),
            Map.of(DecodeHintType.PURE_BARCODE, true))
        .getText();
  }

  @Test
  void mistakesGetASentenceAndWrongTriesAWait() throws Exception {
    Path vault = startWithVault();
    click("unlock");
    see("Enter a password");
    for (int tries = 0; tries < 3; tries++) {
      type("password", "wrong");
      click("unlock");
      see("That password is not right");
    }
    // On a busy machine, one wait may be over before it is seen.
    until(
        () -> {
          if (model.throttle().secondsLeft(vault) == 0) {
            model.throttle().recordAttempt(vault, false);
          }
          return allText().contains("Unlock in");
        });
    type("password", PASSWORD);
    click("unlock-remember");
    click("unlock");
    see("The keychain is locked or missing");

    picked = Files.createDirectory(userHome.resolve("Empty"));
    click("sidebar-open");
    click("open-folder");
    see("holds no vault");
    click("sidebar-new");
    type("new-name", "a/b");
    click("new-create");
    see("Enter a name");
    type("new-name", "Dropbox");
    type("password-new", STRONG);
    click("new-create");
    see("passwords differ");
    type("password-again", STRONG);
    click("new-create");
    see("is there already");
  }

  @Test
  void aShortPasswordIsRefusedAndAWeakOneNeedsAConfirmation() throws Exception {
    start();
    click("welcome-new");
    type("new-name", "Taxes");
    setNewPassword("a");
    click("new-create");
    see("needs at least 8 characters");
    setNewPassword("password");
    click("new-create");
    click("password-keep_weak");
    setNewPassword("12345678");
    click("new-create");
    see("easy to guess");
    assertThat(userHome.resolve("Taxes")).doesNotExist();
    click("password-keep_weak");
    click("history");
    click("new-create");
    find("recovery-unlock");
    assertThat(hasHistory(userHome.resolve("Taxes"), "12345678")).isFalse();
    assertThat(model.known(userHome.resolve("Taxes")).declinedHistory()).isTrue();
  }

  @Test
  void tabGoesFromThePasswordToItsRepetitionAndShowsNeither() throws Exception {
    start();
    click("welcome-new");
    awaitFocus("new-name");
    type("password-new", "purple elephant");
    robot.type(KeyCode.TAB).write("purple elephant");
    assertThat(((TextField) find("password-again")).getText()).isEqualTo("purple elephant");
    assertThat(shown(".password-field")).hasSize(2);

    robot.push(new KeyCodeCombination(KeyCode.R, KeyCombination.SHORTCUT_DOWN));
    assertThat(shown(".password-field")).hasSize(1);
  }

  @Test
  void storageThatCannotHoldAVaultIsRefusedWithTheRemedy(@TempDir Path scratch) throws Exception {
    Shell shell = new Shell(scratch);
    shell.requirePrograms("rclone");
    shell.ok("mkdir remote storage; rclone mount remote storage --daemon --config ''");
    try {
      start();
      click("welcome-new");
      type("new-name", "Taxes");
      picked = scratch.resolve("storage");
      click("choose");
      setNewPassword("first lantern otter");
      click("new-create");

      see("--vfs-cache-mode writes");
      assertThat(scratch.resolve("remote")).isEmptyDirectory();
    } finally {
      shell.run("fusermount3 -uz storage");
    }
  }

  @Test
  void aVaultThatHasMovedIsFoundAgainOrForgotten() throws Exception {
    picked = Files.move(startWithVault(), userHome.resolve("Moved"));
    click("missing-find");
    see("~/Moved");
    TreeDeletion.deleteIfExists(picked);
    click("forget");
    see("The vault and its files stay");
    assertThat(model.readVaults()).hasSize(1);
    click("forget-yes");
    find("welcome-new");
  }

  @Test
  void optionsAreSavedAtOnceAndGovernTheDrive() throws Exception {
    Path vault = startWithVault();
    click("options");
    type("options-mount", "~/Private");
    click("options-read_only");
    click("options-opens");
    click("change-title");
    until(() -> model.known(vault).opensFolder());
    stop();
    start();
    assertThat(unlock(PASSWORD)).isEqualTo(userHome.resolve("Private"));
    assertThatIOException()
        .isThrownBy(() -> Files.createFile(drive().resolve("file")))
        .withMessageContaining("Read-only");
    until(() -> desktop.opened.equals(List.of(drive())));
  }

  @Test
  void aVaultOfAnotherHostShowsAndCanBeBrowsedAndLockedHereAndTheOtherWayRound() throws Exception {
    start();
    Path vault = TestVaults.create(userHome.resolve("Theirs"));
    var request =
        new UnlockRequest(
            new VaultAccess(vault, null, false),
            null,
            false,
            false,
            false,
            0,
            DriveOptions.DEFAULT);
    Dialog dialog =
        new Dialog() {
          @Override
          public char[] password(boolean isNew) {
            return TestVaults.password();
          }

          @Override
          public void warn(String message) {}
        };
    Files.createFile(
        BackgroundHost.unlock(home, request, dialog, Set.of()).mountPoint().resolve("their file"));
    click("browse");
    type("password", PASSWORD);
    click("browse");
    see("their file");
    click("browse-close");
    click("lock");
    find("welcome-new");

    picked = vault;
    click("welcome-open");
    click("open-folder");
    unlock(PASSWORD);
    click("browse");
    see("their file");
    new UnlockedVaults(home, warning -> {}).lock(vault, false);
    find("unlock");
    assertThat(allText()).doesNotContain("their file");
  }

  @Test
  void theCardSaysWhereThingsAreAndFollowsTheDrive() throws Exception {
    put(startWithVault(), "large", new byte[300_000]);
    Path file = unlock(PASSWORD).resolve("file");
    see("Your files\n~/Coffer/drives/Personal");
    see("Stored encrypted in Dropbox\n~/Dropbox/Personal");
    see(" kB used");
    click("reveal");
    until(() -> desktop.opened.equals(List.of(drive())));
    until(
        () ->
            Files.exists(Files.write(file, new byte[20_000]))
                && allText().matches("(?s).*Writing [\\d.]+ [kM]B/s.*"));

    until(() -> "Personal".equals(desktop.sidebar.get(drive())));
    click("lock");
    until(() -> desktop.sidebar.isEmpty());
  }

  @Test
  void aVaultThatHadToTakeWebDavNamesTheMissingDriver() throws Exception {
    Path vault = startWithVault();
    model.hosting().unlock(new KnownVault(vault, "webdav", null, false, 0, false), PASSWORD);
    see("No drive driver works here, so Coffer uses WebDAV. The fuse3 package");
  }

  @Test
  void theIdleLockCountsDownAndSaysWhenItIsBlockedAndWhenItHasLocked() throws Exception {
    Path vault = startWithVault();
    click("options");
    select("options-idle", 240);
    see("After 4 hours");
    until(() -> model.known(vault).idleMinutes() == 240);
    click("done");
    Process program = occupy(unlock(PASSWORD));
    see("In 4 hours");
    IdleLock idle = model.hosting().idleLock(vault).orElseThrow();

    until(() -> advance(idle) && !desktop.notifications.isEmpty());
    see("Waiting for a program");
    program.destroyForcibly().waitFor();
    until(() -> advance(idle) && desktop.notifications.size() > 1);
    assertThat(desktop.notifications)
        .containsExactly(
            "Personal: " + texts.get("alert.lock_blocked"),
            "Personal: " + texts.get("alert.idle_lock"));
    find("unlock");
  }

  private static boolean advance(IdleLock idle) {
    idle.advance(Duration.ofHours(4));
    return true;
  }

  @Test
  void quittingLocksAndAsksIfADriveIsBusy() throws Exception {
    startWithVault();
    occupy(unlock(PASSWORD));
    robot.push(new KeyCodeCombination(KeyCode.Q, KeyCombination.SHORTCUT_DOWN));
    find("quit-force");
    assertThat(app.lifecycle().hasEnded()).isFalse();
    click("quit-force");
    until(app.lifecycle()::hasEnded);
    assertThat(new UnlockedVaults(home, warning -> {}).list()).isEmpty();
  }

  @Test
  void preferencesTakeEffect() throws Exception {
    startWithVault();
    occupy(unlock(PASSWORD));
    app.desktop().beforeSleep();
    assertThat(model.hosting().hostsAny()).isTrue();
    click("preferences");
    click("preferences-login");
    until(() -> model.preferences().startsAtLogin());
    click("preferences-sleep");
    until(() -> model.preferences().locksOnSleep());
    app.desktop().beforeSleep();
    assertThat(new UnlockedVaults(home, warning -> {}).list()).isEmpty();
    assertThat(userHome.resolve(".config/autostart/coffer.desktop"))
        .content()
        .contains("Exec=\"/opt/coffer/coffer\" gui");
  }

  @Test
  @Tag("smoke")
  void aVaultIsMadeAndOpenedByKeyboardAlone() throws Exception {
    start();
    awaitFocus("welcome-new");
    robot.type(KeyCode.ENTER);
    awaitFocus("new-name");
    robot
        .write("Keys")
        .type(KeyCode.TAB, KeyCode.TAB, KeyCode.TAB)
        .write(STRONG)
        .type(KeyCode.TAB)
        .write(STRONG)
        .type(KeyCode.ENTER);
    awaitFocus("recovery-unlock");
    robot.type(KeyCode.ENTER);
    awaitFocus("recovery-safe");
    robot.type(KeyCode.SPACE, KeyCode.ENTER);
    find("lock");
    assertThat(drive()).endsWithRaw(Path.of("Keys"));
  }
}
