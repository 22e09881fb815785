package dev.coffer.gui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.DesktopEnvironment;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.WindowSize;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.Conditions;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import dev.coffer.gui.controls.Choosers;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Cell;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The app in a real window of its smallest size, for a user whose home folder holds a Dropbox. */
@Timeout(600)
@Tag("slow")
abstract class AppFixture implements Choosers {
  static final String PASSWORD = TestVaults.PASSWORD;

  /** A password that is accepted without a confirmation. */
  static final String STRONG = "lantern otter marmalade";

  static final int CHEAP_KEY_COST = 4;

  /** How long a test waits for the window. {@code -Dcoffer.wait=SECONDS} makes failures quick. */
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("coffer.wait", 120));

  static {
    System.setProperty("prism.order", "sw");
    // Drawing is most of the work, and no test needs 60 frames a second.
    System.setProperty("javafx.animation.pulse", "5");
    System.setProperty("testfx.launch.timeout", "300000");
    System.setProperty("testfx.setup.timeout", "300000");
    System.setProperty("testfx.robot", "glass");
    System.setProperty("coffer.launcher", "/opt/coffer/coffer");
  }

  final Path userHome = DesktopEnvironment.userHome();
  final Home home = new Home(userHome.resolve("Coffer"));
  final DirectRobot robot = new DirectRobot(() -> this.stage.getScene());
  final FakeDesktop desktop = new FakeDesktop();

  /** What the user picks in the next of the system's dialogs. */
  Path picked;

  VaultListModel model;
  Texts texts;
  AppComponent app;
  Stage stage;

  private final List<Process> programs = new ArrayList<>();

  @BeforeEach
  void furnish() throws Exception {
    Shell.require(System.getenv("DISPLAY") != null, "there is a display");
    assertThat(userHome).endsWithRaw(Path.of("target/home"));
    // This process keeps the file of its claims open, so that one has to stay.
    for (Path folder : List.of(Files.createDirectories(home.folder()), userHome)) {
      for (String name : Trees.names(folder)) {
        if (!name.matches("Coffer|hosts")) {
          TreeDeletion.deleteIfExists(folder.resolve(name));
        }
      }
    }
    Files.createDirectory(userHome.resolve("Dropbox"));
    FxToolkit.registerPrimaryStage();
  }

  void start() throws Exception {
    start(Locale.ENGLISH, WindowSize.SMALLEST);
  }

  /** Starts the app. Without a size, it chooses the window's size itself. */
  void start(Locale locale, WindowSize size) throws Exception {
    model = new VaultListModel(home, CHEAP_KEY_COST);
    texts = new Texts(locale);
    app = AppComponent.of(home, model, texts, this, desktop);
    stage = FxToolkit.registerStage(Stage::new);
    robot.interact(
        () -> {
          if (size != null) {
            stage.setWidth(size.width());
            stage.setHeight(size.height());
          }
          app.window().open(stage);
        });
  }

  /** Starts with a locked vault in the list. */
  Path startWithVault() throws Exception {
    Path vault = listedVault("Dropbox/Personal");
    start();
    return vault;
  }

  /** Makes a vault, and puts it in the list of an app that is yet to start. */
  Path listedVault(String place) throws IOException {
    return new VaultListModel(home).editor().add(TestVaults.create(userHome.resolve(place)));
  }

  /** Writes a file into the top of a locked vault, and returns its encrypted file. */
  static Path put(Path vault, String name, byte[] content) throws IOException {
    try (Volume volume = TestVaults.unlock(vault)) {
      Files.write(CofferFileSystem.over(volume).getPath("/", name), content);
    }
    return TestVaults.storedPath(vault, name);
  }

  /** Tells whether history is on in a locked vault. */
  static boolean hasHistory(Path vault, String password) throws IOException {
    try (Volume volume =
        VaultFolder.read(vault).unlock(password.toCharArray(), /* readOnly= */ true)) {
      return HistoryVolume.historyOf(volume).orElseThrow().settings().isOn();
    }
  }

  @AfterEach
  void stop() throws Exception {
    programs.forEach(Process::destroyForcibly);
    if (model != null) {
      robot.interact(
          () -> {
            stage.getScene().setRoot(new Region());
            stage.close();
          });
      assertThat(new UnlockedVaults(home, warning -> {}).lockAll(true)).isEmpty();
      model.hosting().lockHosted(true);
    }
  }

  <T> T onUi(Callable<T> call) {
    return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(call));
  }

  static boolean isShown(Node node) {
    return node == null || (node.isVisible() && isShown(node.getParent()));
  }

  List<Node> shown(String selector) {
    return onUi(() -> shownNow(selector));
  }

  /** Runs on the UI thread. A page's body enters the scene only with its scroller's skin. */
  List<Node> shownNow(String selector) {
    Parent root = stage.getScene().getRoot();
    DirectRobot.applyChangedStyles(root);
    root.layout();
    return root.lookupAll(selector).stream().filter(AppFixture::isShown).toList();
  }

  static ConditionFactory await() {
    return Conditions.await()
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .atMost(PATIENCE);
  }

  void until(Callable<Boolean> condition) {
    await().until(condition);
  }

  /** Waits for a node, and uses it in the same step, before the page can be rebuilt. */
  private Node use(String what, Supplier<Optional<Node>> search, Consumer<Node> action) {
    try {
      return await()
          .until(
              () ->
                  onUi(
                      () -> {
                        Optional<Node> found = search.get();
                        found.ifPresent(action);
                        return found;
                      }),
              Optional::isPresent)
          .orElseThrow();
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("'" + what + "' is not among:\n" + allText(), e);
    }
  }

  private Node use(String id, Consumer<Node> action) {
    return use(
        id,
        () -> shownNow("#" + id).stream().filter(node -> !node.isDisabled()).findFirst(),
        action);
  }

  /** Waits until the control with this id can be used. */
  Node find(String id) {
    return use(id, node -> {});
  }

  void click(String id) {
    use(id, this::clickNow);
  }

  /** Scrolls to a node as a user would, and fails if it is not within the window then. */
  private void clickNow(Node node) {
    for (Node above = node; above != null; above = above.getParent()) {
      if (above instanceof ScrollPane && above.getParent() instanceof Page page) {
        page.scrollTo(node);
        page.layout();
      }
    }
    Point2D centre = DirectRobot.centreOf(node);
    assertThat(centre.getX()).as("x of %s", node).isBetween(0.0, stage.getScene().getWidth());
    assertThat(centre.getY()).as("y of %s", node).isBetween(0.0, stage.getScene().getHeight());
    DirectRobot.pressAndRelease(node, node);
  }

  void type(String id, String text) {
    use(
        id,
        field -> {
          field.requestFocus();
          ((TextInputControl) field).clear();
          robot.writeNow(text);
        });
  }

  void awaitFocus(String id) {
    await()
        .untilAsserted(
            () ->
                assertThat(onUi(() -> stage.getScene().getFocusOwner()))
                    .extracting(Node::getId)
                    .isEqualTo(id));
  }

  @SuppressWarnings("unchecked")
  <T> void select(String id, T value) {
    ComboBox<T> box = (ComboBox<T>) find(id);
    assertThat(box.getItems()).contains(value);
    robot.interact(() -> box.setValue(value));
  }

  String allText() {
    return onUi(
        () ->
            shownNow("*").stream()
                .map(
                    node ->
                        node instanceof Labeled label
                            ? label.getText()
                            : node instanceof TextInputControl field ? field.getText() : null)
                .filter(Objects::nonNull)
                .collect(joining("\n")));
  }

  void see(String text) {
    await().untilAsserted(() -> assertThat(allText()).contains(text));
  }

  /** Returns the drive. */
  Path unlock(String password) throws IOException {
    find("unlock");
    type("password", password);
    click("unlock");
    find("lock");
    return drive();
  }

  Path drive() throws IOException {
    return new UnlockedVaults(home, warning -> {}).list().get(0).mountPoint();
  }

  void setNewPassword(String password) {
    type("password-new", password);
    type("password-again", password);
  }

  Process occupy(Path drive) throws IOException {
    return occupy(drive, Path.of("/dev/null"));
  }

  /** Starts a program that works on the drive, and keeps a file open. */
  Process occupy(Path drive, Path file) throws IOException {
    Process program =
        new ProcessBuilder("sleep", "600")
            .directory(drive.toFile())
            .redirectInput(file.toFile())
            .start();
    programs.add(program);
    return program;
  }

  /** Runs on the UI thread. Returns the cell of a table or a list that shows a name. */
  Optional<Node> rowNow(String name) {
    return Stream.of(".table-cell", ".list-cell .label")
        .flatMap(selector -> shownNow(selector).stream())
        .filter(node -> name.equals(((Labeled) node).getText()))
        .findFirst()
        .map(
            node -> {
              Node cell = node;
              while (!(cell instanceof Cell)) {
                cell = cell.getParent();
              }
              return cell;
            });
  }

  void chooseRow(String name) {
    use(name, () -> rowNow(name), cell -> DirectRobot.pressAndRelease(cell, cell));
  }

  /** Returns the name of the vault that is highlighted in the list. */
  String highlighted() {
    return onUi(
        () ->
            Optional.ofNullable(
                    (VaultView)
                        ((ListView<?>) shownNow("#vaults").get(0))
                            .getSelectionModel()
                            .getSelectedItem())
                .map(view -> view.vault().name())
                .orElse(""));
  }

  @Override
  public Optional<Path> folder(Node owner, String title) {
    return Optional.of(picked);
  }

  @Override
  public List<Path> files(Node owner, String title) {
    return List.of(picked);
  }

  @Override
  public Optional<Path> newFile(Node owner, String title, String name) {
    return Optional.of(picked);
  }
}
