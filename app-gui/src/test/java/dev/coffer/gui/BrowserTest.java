package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.desktop.WindowSize;
import dev.coffer.fs.testing.Trees;
import dev.coffer.gui.preview.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class BrowserTest extends BrowserFixture {
  @Test
  void filesGoInAreFoundRenamedExportedAndDeletedWithoutADrive() throws Exception {
    start();
    unlocked("Personal", false);
    click("browse");
    click("browse-folder");
    type("browse-name", "Letters");
    robot.type(KeyCode.ENTER);
    seeChosen("Letters");
    robot.type(KeyCode.ENTER);
    find("browse-path-1");

    picked = plain("Grüße.txt", "Dear Ada");
    click("browse-add");
    see("Done. 1 file was copied. The original is still there.");
    click("browse-add");
    click("browse-keep_both");
    see("2 items");
    click("browse-dismiss");
    chooseRow("Grüße (2).txt");
    see("Dear Ada");
    robot.type(KeyCode.ENTER);
    see("This vault has no drive");
    assertThat(desktop.opened).isEmpty();

    robot.type(KeyCode.F2);
    type("browse-name", "Grüße.txt");
    robot.type(KeyCode.ENTER);
    see("is there already");
    type("browse-name", "a/b");
    robot.type(KeyCode.ENTER);
    see("A name cannot");
    assertThat(((TextField) find("browse-name")).getText()).isEqualTo("a/b");
    type("browse-name", "other.txt");
    robot.type(KeyCode.ENTER);
    seeChosen("other.txt");
    awaitFocus("browse-files");

    click("browse-path-0");
    type("browse-search", "GRÜ");
    chooseRow("Letters/Grüße.txt");
    picked = userHome.resolve("Dropbox/Personal");
    click("browse-export");
    see("Files exported here would not be encrypted");
    click("browse-dismiss");
    picked = userHome.resolve("Dropbox");
    click("browse-export");
    awaitText(picked.resolve("Grüße.txt"), "Dear Ada");
    type("browse-search", "nothing");
    see("No name matches");
    robot.type(KeyCode.ESCAPE);
    chooseRow("Letters");
    robot.type(KeyCode.ENTER);
    chooseRow("other.txt");
    robot.type(KeyCode.DELETE);
    click("browse-delete-yes");
    seeRows("Grüße.txt");
    seeChosen("Grüße.txt");
    awaitFocus("browse-files");
  }

  @Test
  void theDrivesFilesAppearSortOpenAndShowTheirProblems() throws Exception {
    start();
    Path root = unlocked("Personal", true);
    Path drive = drive();
    click("browse");
    see("0 items");
    Files.writeString(drive.resolve("IMG_10"), "a");
    Files.writeString(drive.resolve("IMG_2"), "abc");
    Files.writeString(drive.resolve("<b>_1"), "ab");
    seeRows("<b>_1", "IMG_2", "IMG_10");
    Node sizes = find("browse-by-size");
    robot.interact(() -> DirectRobot.pressAndRelease(sizes, sizes));
    seeRows("IMG_10", "<b>_1", "IMG_2");
    chooseFromMenu("<b>_1", "browse-open");
    until(() -> desktop.opened.equals(List.of(drive.resolve("<b>_1"))));

    // The same file, by its two paths.
    drop(this::table, drive.resolve("IMG_2"));
    awaitText(root.resolve("IMG_2 (2)"), "abc");
    click("browse-dismiss");

    Path vault = userHome.resolve("Dropbox/Personal");
    Path stored =
        vault.resolve(
            model.browsing().browser(vault).orElseThrow().storedPath(root.resolve("IMG_10")));
    byte[] bytes = Files.readAllBytes(stored);
    Path download = Files.write(userHome.resolve("download"), bytes);
    Files.move(download, Path.of(stored.toString().replace(".c9r", " (1).c9r")));
    bytes[bytes.length - 1] ^= 1;
    Files.write(stored, bytes);
    see("Conflict");
    chooseRow("IMG_10");
    see("Damaged");
    see(vault.relativize(stored).toString());
    robot.interact(((Button) find("browse-stored"))::fire);
    until(() -> desktop.revealed.equals(List.of(stored)));
  }

  @Test
  void filesAreMovedCopiedAndDroppedWithinAndBetweenVaults() throws Exception {
    start();
    Path work = unlocked("Work", false);
    Path root = unlocked("Personal", false);
    Path folder = Files.createDirectory(root.resolve("Folder"));
    drop(() -> shownNow("#lock").get(0), plain("a", "one"));
    awaitText(root.resolve("a"), "one");
    click("browse");
    drop(row("Folder"), plain("a", "two"));
    awaitText(folder.resolve("a"), "two");

    chooseRow("a");
    press(KeyCode.C);
    dropCopied(row("Work"));
    awaitText(work.resolve("a"), "one");
    dropCopied(row("Folder"));
    see("“a” is there already.");
    click("browse-replace");
    seeRows("Folder");
    awaitText(folder.resolve("a"), "one");

    chooseFromMenu("Folder", "browse-cut");
    robot.type(KeyCode.ENTER);
    seeRows("a");
    press(KeyCode.V);
    see("A folder cannot go into itself");
    click("browse-dismiss");
    chooseRow("a");
    press(KeyCode.X);
    chooseRow("Work");
    click("browse");
    seeRows("a");
    press(KeyCode.V);
    click("browse-keep_both");
    seeRows("a", "a (2)");
    until(() -> Trees.names(folder).isEmpty());

    picked = Files.createDirectory(userHome.resolve("Out"));
    chooseFromMenu("a", "browse-move_out");
    seeRows("a (2)");
    assertThat(picked.resolve("a")).hasContent("one");
    robot.interact(
        () ->
            Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.FILES, List.of(picked.toFile()))));
    press(KeyCode.V);
    awaitText(work.resolve("Out/a"), "one");
  }

  @Test
  void aTransferIsSeenFromEveryPageAndTheLockLeavesNoName() throws Exception {
    start();
    Path root = unlocked("Personal", false);
    Files.writeString(root.resolve("Diary"), "Dear diary");
    picked = plain("Diary", "Another");
    click("browse");
    click("browse-add");
    click("preferences");
    see("Copy “Diary” to Personal");
    click("browse-stop");
    see("Cancelled");
    chooseRow("Personal");
    click("browse");
    chooseRow("Diary");
    see("Dear diary");
    press(KeyCode.C);
    click("browse-add");
    find("browse-replace");
    TableView<?> table = onUi(this::table);

    model.hosting().lock(userHome.resolve("Dropbox/Personal"), false);
    see("The lock stopped this");
    find("unlock");
    assertThat(allText()).doesNotContainIgnoringCase("diary");
    assertThat(
            onUi(
                () ->
                    table.getItems().isEmpty()
                        && Clipboard.getSystemClipboard().getContentTypes().isEmpty()))
        .isTrue();
  }

  @Test
  void photosAndPdfFilesArePreviewedUprightOneAfterTheOther() throws Exception {
    start(Locale.ENGLISH, new WindowSize(900, 500, false));
    Path root = unlocked("Personal", false);
    byte[] photo = Samples.picture("jpeg", 300, 200, 0);
    Files.write(
        root.resolve("1.jpg"), Samples.withExif(photo, 6, Samples.picture("jpeg", 30, 20, 0)));
    Files.write(root.resolve("2.png"), Samples.picture("png", 50, 40, 0));
    Files.write(root.resolve("3.jpg"), Arrays.copyOf(photo, 100));
    Files.write(
        root.resolve("4.pdf"),
        Samples.pdf("BT /F 40 Tf 60 700 Td (One) Tj ET", "1 0 0 rg 0 0 595 842 re f"));
    Files.write(
        root.resolve("5.jpg"),
        Samples.withExif(Samples.picture("jpeg", 60, 40, 0), 8, new byte[0]));
    click("browse");
    click("browse-grid");
    until(() -> sizesOf(".thumbnail").containsAll(List.of("20x30", "50x40", "40x60")));
    robot.type(KeyCode.RIGHT);
    until(() -> sizesOf("#preview-picture").contains("200x300"));
    robot.type(KeyCode.SPACE, KeyCode.RIGHT);
    until(() -> sizesOf("#preview-picture").contains("50x40"));
    assertThat(shown("#browse-tiles")).isEmpty();
    click("browse-next");
    see("No preview");
    click("browse-next");
    see("1 of 2");
    click("browse-page-next");
    see("2 of 2");
    assertThat(((ImageView) find("preview-picture")).getImage().getPixelReader().getArgb(9, 9))
        .isEqualTo(0xffff0000);
    click("browse-shrink");
    seeChosen("4.pdf");
    click("browse-list");
    chooseRow("2.png");
    click("browse-grid");
    robot.type(KeyCode.RIGHT, KeyCode.RIGHT);
    see("1 of 2");

    assertThat(Samples.isPdfRendererRunning()).isTrue();
    model.hosting().lockHosted(true);
    until(() -> !Samples.isPdfRendererRunning());
  }

  private List<String> sizesOf(String selector) {
    return onUi(
        () ->
            shownNow(selector).stream()
                .flatMap(view -> Stream.ofNullable(((ImageView) view).getImage()))
                .map(image -> (int) image.getWidth() + "x" + (int) image.getHeight())
                .toList());
  }
}
