package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.history.Kept;
import dev.coffer.app.desktop.history.VaultHistory;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.junit.jupiter.api.Test;

class HistoryTest extends BrowserFixture {
  private Path vault;

  /** Starts with an unlocked vault that has three files, and has never had history. */
  private Path startWithFiles() throws Exception {
    vault = listedVault("Dropbox/Personal");
    try (Volume volume = TestVaults.unlock(vault)) {
      Path root = CofferFileSystem.over(volume).getPath("/");
      Files.createDirectories(root.resolve("Taxes/2026"));
      Files.writeString(root.resolve("Taxes/2026/form.txt"), "Form");
      Files.writeString(root.resolve("Taxes/receipt.txt"), "Receipt");
      Files.writeString(root.resolve("<b>diary.txt"), "Monday");
    }
    start();
    model.hosting().unlock(new KnownVault(vault, "webdav", null, false, 0, false), PASSWORD);
    robot.interact(() -> app.navigator().goTo(vault));
    return model.browsing().browser(vault).orElseThrow().root();
  }

  private VaultHistory history() {
    return new VaultHistory(model.browsing().browser(vault).orElseThrow());
  }

  private void seeKept(String... names) {
    ListView<?> list = (ListView<?>) find("history-list");
    await()
        .untilAsserted(
            () ->
                assertThat(
                        onUi(
                            () ->
                                list.getItems().stream().map(row -> ((Kept) row).name()).toList()))
                    .containsExactlyInAnyOrder(names));
  }

  @Test
  void whatIsDeletedComesBackFromTheTrashUntilItIsDeletedForGood() throws Exception {
    Path root = startWithFiles();
    click("history-offer-yes");
    see("Nothing is kept at the moment");
    assertThat(shown("#history-offer-yes")).isEmpty();

    click("browse");
    chooseRow("Taxes");
    robot.type(KeyCode.DELETE);
    see("“Taxes” is in the trash.");
    seeRows("<b>diary.txt");
    click("trash-undo");
    seeChosen("Taxes");
    assertThat(root.resolve("Taxes/2026/form.txt")).hasContent("Form");

    press(KeyCode.A);
    robot.type(KeyCode.DELETE);
    see("2 items are in the trash.");
    chooseFromMore("trash-show");
    seeKept("Taxes", "<b>diary.txt");
    see("2 files · 11 B");
    type("browse-search", "DIARY");
    seeKept("<b>diary.txt");
    see("Monday");
    Files.writeString(root.resolve("<b>diary.txt"), "Another");
    click("trash-restore");
    see("it is back as “<b>diary (2).txt”");
    click("history-show");
    seeChosen("<b>diary (2).txt");
    see("Monday");

    robot.push(new KeyCodeCombination(KeyCode.DELETE, KeyCombination.SHIFT_DOWN));
    click("browse-delete-yes");
    seeRows("<b>diary.txt");
    assertThat(history().trash()).extracting(Kept::name).doesNotContain("<b>diary (2).txt");

    Files.writeString(root.resolve("Thumbs.db"), "");
    chooseRow("Thumbs.db");
    robot.type(KeyCode.DELETE);
    see("The trash may not keep “Thumbs.db”");
    click("browse-delete-yes");
    seeRows("<b>diary.txt");

    chooseFromMore("trash-show");
    chooseRow("Taxes");
    click("trash-purge");
    robot.type(KeyCode.ESCAPE);
    assertThat(history().trash()).extracting(Kept::name).contains("Taxes");
    click("trash-purge");
    click("history-confirm");
    see("1 item was deleted for good.");
    assertThat(history().trash()).extracting(Kept::name).doesNotContain("Taxes");

    awaitFocus("history-list");
    robot.type(KeyCode.ESCAPE);
    chooseRow("<b>diary.txt");
    robot.type(KeyCode.DELETE);
    see("is in the trash.");
    chooseFromMore("trash-show");
    click("trash-empty");
    click("history-confirm");
    see("The trash is empty.");
    assertThat(history().trash()).isEmpty();
  }

  @Test
  void aFileAndAFolderGoBackToAnEarlierState() throws Exception {
    Path root = startWithFiles();
    Path diary = root.resolve("<b>diary.txt");
    history().setOn(true);
    Files.writeString(diary, "Tuesday");

    click("browse");
    chooseRow("<b>diary.txt");
    click("versions-show");
    see("Current version");
    see("Monday");
    click("versions-copy");
    awaitText(root.resolve("<b>diary (2).txt"), "Monday");
    click("trash-restore");
    see("What it replaced is now an earlier version.");
    assertThat(diary).hasContent("Monday");
    assertThat(history().versions(diary)).extracting(Kept::size).contains(7L);
    click("versions-purge");
    click("history-confirm");
    see("This file has no earlier versions.");
    assertThat(diary).hasContent("Monday");
    click("back");

    Files.writeString(root.resolve("Taxes/receipt.txt"), "Scrambled");
    Files.delete(root.resolve("Taxes/2026/form.txt"));
    Files.writeString(root.resolve("Taxes/ransom.txt"), "Pay");
    chooseFromMenu("Taxes", "rewind-chosen");
    see("(2 files)");
    ComboBox<?> when = (ComboBox<?>) find("rewind-when");
    robot.interact(() -> when.getSelectionModel().selectLast());
    type("rewind-clock", "noon");
    click("trash-restore");
    see("such as 9:05");
    ComboBox<?> day = (ComboBox<?>) find("rewind-day");
    assertThat(day.getItems()).hasSize(31);
    robot.interact(() -> day.getSelectionModel().selectLast());
    type("rewind-clock", "9:05");
    click("versions-copy");
    see("History does not reach back that far");
    click("done");
    chooseFromMenu("Taxes", "rewind-chosen");
    click("trash-restore");
    click("history-show");
    seeRows("2026", "receipt.txt");
    assertThat(root.resolve("Taxes/receipt.txt")).hasContent("Receipt");
    assertThat(root.resolve("Taxes/2026/form.txt")).hasContent("Form");

    chooseFromMore("trash-show");
    seeKept("ransom.txt");
    see("Pay");
    Files.delete(root.resolve("Taxes/receipt.txt"));
    seeKept("receipt.txt", "ransom.txt");
    see("Pay");
    ListView<?> list = (ListView<?>) find("history-list");
    model.hosting().lock(vault, false);
    find("unlock");
    assertThat(onUi(() -> List.copyOf(list.getItems()))).isEmpty();
  }

  @Test
  void aFileThatHistoryCouldNotKeepIsReportedWithAWayToTheTrash() throws Exception {
    Path root = startWithFiles();
    HistoryVolume.historyOf(model.browsing().browser(vault).orElseThrow().volume())
        .orElseThrow()
        .configure(new HistorySettings(true, Duration.ofDays(1), 50_000));
    Files.delete(Files.write(root.resolve("video.mp4"), new byte[100_000]));

    click("events-show");
    see("video.mp4\nThis was deleted or replaced, and history could not keep it.");
    click("trash");
    see("Deleted files stay here for 1 day.");
  }

  @Test
  void theOfferIsMadeOnceAndTheVaultsPageSwitchesAndClearsHistory() throws Exception {
    Path root = startWithFiles();
    click("history-offer-no");
    find("history");
    assertThat(history().state()).isEqualTo(new VaultHistory.State(false, false, 30, 0));
    assertThat(new VaultListModel(home).known(vault).declinedHistory()).isTrue();

    click("history");
    until(history()::isOn);
    Files.delete(root.resolve("<b>diary.txt"));
    see("They take ");
    // The page follows the size without using the vault, or the idle lock would never come.
    Volume volume = model.browsing().browser(vault).orElseThrow().volume();
    until(
        () -> {
          volume.wasUsed();
          return model.historyStatus(vault).isOn() && !volume.wasUsed();
        });
    click("history");
    see("What was kept before takes ");
    click("history-clear");
    click("trash-purge");
    see("What you delete or overwrite is gone for good.");
    assertThat(shown("#history-offer-yes")).isEmpty();
    click("trash");
    see("The trash is empty. To keep deleted files, turn on history");
  }
}
