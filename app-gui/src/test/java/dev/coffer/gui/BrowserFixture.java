package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.TKClipboard;
import com.sun.javafx.tk.Toolkit;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.files.Item;
import dev.coffer.fs.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.TransferMode;
import javafx.stage.Window;
import javafx.util.Pair;

/** Adds what the browser's tests do with files: menus, shortcuts and drops. */
abstract class BrowserFixture extends AppFixture {
  /** Adds a vault to the list, unlocks it without a form, and returns its top folder. */
  Path unlocked(String name, boolean hasDrive) throws IOException {
    Path vault = model.editor().add(TestVaults.create(userHome.resolve("Dropbox").resolve(name)));
    model.editor().update(new KnownVault(vault, hasDrive ? null : "webdav", null, false, 0, false));
    model.hosting().unlock(model.known(vault), PASSWORD);
    robot.interact(() -> app.navigator().goTo(vault));
    until(() -> highlighted().equals(name));
    find("lock");
    return model.browsing().browser(vault).orElseThrow().root();
  }

  void press(KeyCode key) {
    robot.push(new KeyCodeCombination(key, KeyCombination.SHORTCUT_DOWN));
  }

  TableView<?> table() {
    return (TableView<?>) stage.getScene().lookup("#browse-files");
  }

  void seeRows(String... names) {
    await()
        .untilAsserted(
            () -> assertThat(onUi(() -> namesOf(table().getItems()))).containsExactly(names));
  }

  void seeChosen(String... names) {
    await()
        .untilAsserted(
            () ->
                assertThat(onUi(() -> namesOf(table().getSelectionModel().getSelectedItems())))
                    .containsExactly(names));
  }

  private static List<String> namesOf(List<?> items) {
    return items.stream().map(item -> ((Item) item).name()).toList();
  }

  /** Opens a row's context menu, and returns it. */
  ContextMenu menuOf(String name) {
    chooseRow(name);
    return onUi(
        () -> {
          Event.fireEvent(
              rowNow(name).orElseThrow(),
              new ContextMenuEvent(
                  ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 300, 100, false, null));
          return openMenu();
        });
  }

  void chooseFromMenu(String name, String id) {
    choose(menuOf(name), id);
  }

  private void choose(ContextMenu menu, String id) {
    robot.interact(
        () -> {
          menu.hide();
          menu.getItems().filtered(item -> id.equals(item.getId())).get(0).fire();
        });
  }

  void chooseFromMore(String id) {
    click("browse-more");
    choose(onUi(BrowserFixture::openMenu), id);
  }

  private static ContextMenu openMenu() {
    return (ContextMenu) Window.getWindows().filtered(ContextMenu.class::isInstance).get(0);
  }

  /** Drops files as another program would. */
  void drop(Supplier<Node> target, Path... files) {
    drop(target, DataFormat.FILES, Stream.of(files).map(Path::toFile).toList());
  }

  /** Drops what the app has put on the clipboard, which is marked as its own drags are. */
  void dropCopied(Supplier<Node> target) {
    drop(target, DataFormat.lookupMimeType("application/x-coffer-copied"), "");
  }

  /** Only the system can make a real dragboard, and a real drag needs a quiet machine. */
  @SuppressWarnings("unchecked")
  private void drop(Supplier<Node> target, DataFormat format, Object content) {
    robot.interact(
        () -> {
          TKClipboard board = Toolkit.getToolkit().createLocalClipboard();
          board.setSecurityContext(null);
          board.putContent(new Pair<>(format, content));
          Node node = target.get();
          Event.fireEvent(
              node,
              new DragEvent(
                  DragEvent.DRAG_DROPPED,
                  DragboardHelper.createDragboard(board),
                  0,
                  0,
                  0,
                  0,
                  TransferMode.COPY,
                  null,
                  node,
                  null));
        });
  }

  Supplier<Node> row(String name) {
    until(() -> onUi(() -> rowNow(name).isPresent()));
    return () -> rowNow(name).orElseThrow();
  }

  Path plain(String name, String text) throws IOException {
    return Files.writeString(userHome.resolve(name), text);
  }

  void awaitText(Path file, String text) {
    until(() -> Files.exists(file) && Files.readString(file).equals(text));
  }
}
