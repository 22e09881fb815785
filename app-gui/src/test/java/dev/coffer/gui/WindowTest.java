package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.WindowSize;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;

/** The list of vaults, and what belongs to the window as a whole. */
class WindowTest extends AppFixture {
  private void awaitList(String... names) {
    await()
        .untilAsserted(
            () ->
                assertThat(onUi(() -> List.copyOf(app.navigator().vaults)))
                    .extracting(view -> view.vault().name())
                    .containsExactly(names));
  }

  private void chooseFromMenu(String vault, String text) {
    chooseRow(vault);
    robot.interact(
        () -> {
          rowNow(vault)
              .orElseThrow()
              .fireEvent(
                  new ContextMenuEvent(
                      ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 0, 0, false, null));
          ContextMenu menu =
              (ContextMenu) Window.getWindows().filtered(ContextMenu.class::isInstance).get(0);
          MenuItem item = menu.getItems().filtered(each -> text.equals(each.getText())).get(0);
          assertThat(item.isDisable()).isFalse();
          menu.hide();
          item.fire();
        });
  }

  /** The only test whose input goes through the X server, which decides what a click hits. */
  @Test
  void clickingTheHighlightedVaultShowsItsPage() throws Exception {
    startWithVault();
    find("unlock");
    click("preferences");
    find("preferences-theme");
    Node row = onUi(() -> rowNow("Personal").orElseThrow());
    until(
        () -> {
          new FxRobot().moveTo(row).clickOn();
          return !shown("#unlock").isEmpty();
        });
  }

  @Test
  void aNewVaultIsHighlightedAndHasAReadMe() throws Exception {
    startWithVault();
    click("sidebar-new");
    type("new-name", "Second");
    setNewPassword(STRONG);
    click("new-create");
    find("recovery-unlock");
    assertThat(highlighted()).isEqualTo("Second");
    assertThat(hasHistory(userHome.resolve("Second"), STRONG)).isTrue();
    assertThat(userHome.resolve("Second/README-Coffer.txt"))
        .content()
        .contains("NOT be encrypted", "NICHT verschlüsselt", "NO quedarían", "PAS chiffrés");
    assertThat(shown(".badge")).isEmpty();
  }

  @Test
  void vaultsAreRenamedReorderedAndRemovedInTheList() throws Exception {
    Path first = listedVault("A");
    listedVault("B");
    listedVault("C");
    start();

    chooseFromMenu("A", "Rename…");
    awaitFocus("options-name");
    type("options-name", "Work");
    robot.type(KeyCode.ENTER);
    awaitList("Work", "B", "C");
    chooseFromMenu("Work", "Move down");
    awaitList("B", "Work", "C");
    robot.interact(
        () -> DirectRobot.pressAndRelease(rowNow("C").orElseThrow(), rowNow("B").orElseThrow()));
    awaitList("C", "B", "Work");
    robot.interact(
        () ->
            shownNow("#vaults")
                .get(0)
                .fireEvent(
                    new KeyEvent(
                        KeyEvent.KEY_PRESSED, "", "", KeyCode.DOWN, false, false, true, false)));
    awaitList("B", "C", "Work");
    chooseFromMenu("Work", "Remove from list…");
    click("forget-yes");
    awaitList("B", "C");
    assertThat(first.resolve("vault.cryptomator")).exists();
  }

  @Test
  void lockAllLocksWhatItCanAndShowsTheVaultThatIsBusy() throws Exception {
    Path busy = listedVault("Busy");
    Path idle = listedVault("Idle");
    start();
    occupy(model.hosting().unlock(model.known(busy), PASSWORD).mountPoint());
    model.hosting().unlock(model.known(idle), PASSWORD);
    chooseRow("Idle");
    find("lock");

    robot.push(new KeyCodeCombination(KeyCode.L, KeyCombination.SHORTCUT_DOWN));
    find("lock-force");
    assertThat(highlighted()).isEqualTo("Busy");
    assertThat(model.hosting().hosts(idle)).isFalse();
    click("lock-force");
    until(() -> shown("#lock-all").isEmpty());
  }

  @Test
  void storageThatHangsHoldsUpOnlyItsOwnVaultAndALockStillClearsTheScreen(@TempDir Path scratch)
      throws Exception {
    Shell shell = new Shell(scratch);
    shell.requirePrograms("rclone");
    put(TestVaults.create(scratch.resolve("remote/Remote")), "diary.txt", new byte[0]);
    Path storage = Files.createDirectory(scratch.resolve("storage"));
    Process rclone =
        new ProcessBuilder(
                "rclone", "mount", "remote", "storage", "--config", "", "--attr-timeout", "0s")
            .directory(scratch.toFile())
            .start();
    try {
      until(() -> Files.exists(storage.resolve("Remote")));
      VaultListModel list = new VaultListModel(home);
      Path remote = list.editor().add(storage.resolve("Remote"));
      list.editor().change(remote, entry -> entry.readOnly = true);
      listedVault("Local");
      start();
      unlock(PASSWORD);
      click("browse");
      see("diary.txt");
      shell.ok("kill -STOP " + rclone.pid());

      FutureTask<Path> lock =
          new FutureTask<>(
              () -> {
                model.hosting().lock(remote, true);
                return remote;
              });
      new Thread(lock).start();
      see("Remote\nNot responding");
      assertThat(allText()).doesNotContain("diary.txt");
      chooseRow("Local");
      unlock(PASSWORD);

      shell.ok("kill -CONT " + rclone.pid());
      lock.get();
      see("Remote\nLocked");
    } finally {
      rclone.destroyForcibly().waitFor();
      shell.run("fusermount3 -uz storage");
    }
  }

  @Test
  void theWindowFitsTheScreenAndRemembersItsSize() throws Exception {
    new VaultListModel(home).setWindowSize(new WindowSize(5000, 5000, false));
    start(Locale.ENGLISH, null);
    var screen = onUi(() -> Screen.getPrimary().getVisualBounds());
    assertThat(onUi(stage::getWidth)).isEqualTo(screen.getWidth());
    assertThat(onUi(stage::getHeight)).isEqualTo(screen.getHeight());

    // Some window managers make JavaFX shrink a new window.
    robot.interact(
        () -> {
          stage.setWidth(WindowSize.SMALLEST.width());
          stage.setHeight(WindowSize.SMALLEST.height());
        });
    until(() -> onUi(stage::getWidth) == screen.getWidth());

    WindowSize chosen = new WindowSize(700, 500, false);
    until(
        () -> {
          // The X server's report of the first size may still be on its way.
          robot.interact(
              () -> {
                stage.setWidth(chosen.width());
                stage.setHeight(chosen.height());
              });
          return model.windowSize().equals(chosen);
        });
    stop();
    start(Locale.ENGLISH, null);
    assertThat(onUi(stage::getWidth)).isEqualTo(700);
  }

  @Test
  void helpIsOnF1AndInTheMenuBar() throws Exception {
    start();
    find("welcome-new");
    robot.type(KeyCode.F1);
    see("Ctrl+L\nLock all");
    see("Ctrl+Z\nUndo");
    click("help-logs");
    until(() -> desktop.opened.equals(List.of(home.folder().resolve("logs"))));
    click("help-licences");
    see("dist/notices");
    click("back");
    click("done");
    find("welcome-new");

    MenuBar bar = onUi(app.menu()::bar);
    assertThat(bar.getMenus()).extracting(MenuItem::getText).containsExactly("File", "Help");
    robot.interact(() -> bar.getMenus().get(1).getItems().get(0).fire());
    find("help-guide");
  }

  @Test
  void theLanguageChangesAtOnceAndIsKept() throws Exception {
    startWithVault();
    click("preferences");
    select("preferences-language", "fr");
    see("Langue");
    see("Nouveau coffre");
    see("Verrouillé");
    stop();
    start();
    see("Déverrouiller");
  }
}
