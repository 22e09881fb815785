package dev.coffer.gui.vault;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.app.base.Text;
import dev.coffer.app.desktop.DesktopEnvironment;
import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.SpaceUsed;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.desktop.discovery.CloudFolders;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.volume.Traffic;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Tasks;
import dev.coffer.gui.controls.Texts;
import java.nio.file.Path;
import java.time.Instant;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The facts on an unlocked vault's status card. They keep themselves up to date. */
final class Facts extends GridPane {
  /** Counting the space takes at most one part in this many of the time. */
  private static final int COUNTING_SHARE = 20;

  private final Controls controls;
  private final Texts texts;
  private final Path folder;
  private final Label idle = Controls.paragraph("");
  private final Label space = Controls.paragraph("…");
  private final Label activity = Controls.paragraph("");
  private @Nullable Traffic last;

  /** The bytes that had been written when the space was last counted. */
  private long writtenAtCount;

  private boolean isCountingSpace;
  private long nextCount = System.nanoTime();

  Facts(Controls controls, VaultView view, VaultStatus status, Runnable checkHealth) {
    super(16, 14);
    this.controls = controls;
    this.texts = controls.texts;
    this.folder = view.folder();
    ColumnConstraints half = new ColumnConstraints();
    half.setPercentWidth(50);
    getColumnConstraints().addAll(half, half);
    Path drive = status.mountPoint();
    if (drive != null) {
      addWide(copyable(caption("drive"), Texts.place(drive), drive.toString()));
    }
    addWide(encryptedCopy());
    addRow(
        getRowCount(),
        fact("card.space", space),
        fact(
            "card.check",
            Controls.paragraph(lastCheck(view.vault())),
            controls.link("health", checkHealth)));
    addRow(getRowCount(), fact("card.activity", activity));
    if (controls.model.hosting().hostsInThisProcess(folder)) {
      add(fact("options.idle", idle), 1, getRowCount() - 1);
    }
    activity.setText(texts.get("traffic.none"));
    showIdle();
    countSpace();
    Tasks.repeatWhileShown(
        this,
        1000,
        () -> {
          showIdle();
          controls.tasks.runOptional(
              () -> controls.model.traffic(status.vault()), this::showTraffic);
        });
  }

  private void addWide(Node node) {
    add(node, 0, getRowCount(), 2, 1);
  }

  private Label caption(String key) {
    return Controls.hint(texts.get(key));
  }

  private Node fact(String key, Node... values) {
    VBox fact = new VBox(2, caption(key));
    fact.getChildren().addAll(values);
    return fact;
  }

  private Node copyable(Label caption, String shown, String copied) {
    return Controls.row(
        new VBox(2, caption, Controls.path(shown)),
        controls.iconButton("copy", Feather.COPY, () -> Controls.copy(copied)));
  }

  private Node encryptedCopy() {
    Label caption = caption("card.encrypted");
    controls.tasks.runOptional(
        () ->
            CloudFolders.of(DesktopEnvironment.userHome()).around(folder).map(CloudFolders::nameOf),
        cloud ->
            cloud.ifPresent(
                name -> caption.setText(texts.get("card.encrypted.cloud", Text.printable(name)))));
    return new VBox(2, caption, Controls.path(Texts.place(folder)));
  }

  private String lastCheck(KnownVault vault) {
    KnownVault.LastCheck check = vault.lastCheck();
    return check == null
        ? texts.get("card.check.never")
        : texts.time(Instant.ofEpochMilli(check.time()));
  }

  private void showIdle() {
    idle.setText(
        controls
            .model
            .hosting()
            .idleLock(folder)
            .map(
                lock ->
                    lock.obstacles().isEmpty()
                        ? texts.get("idle.in", texts.duration(lock.timeLeft()))
                        : texts.get("idle.blocked"))
            .orElse(texts.get("idle.never")));
  }

  private void countSpace() {
    isCountingSpace = true;
    long started = System.nanoTime();
    Runnable rest =
        () -> {
          isCountingSpace = false;
          nextCount = started + COUNTING_SHARE * (System.nanoTime() - started);
        };
    controls.tasks.run(
        () -> SpaceUsed.of(folder),
        found -> {
          rest.run();
          showSpace(found);
        },
        failure -> rest.run());
  }

  private void showSpace(SpaceUsed found) {
    space.setText(
        texts.get(
            found.isComplete() ? "card.space.used" : "card.space.more",
            texts.size(found.used()),
            texts.size(found.free())));
  }

  private void showTraffic(Traffic now) {
    Traffic before = requireNonNullElse(last, now);
    last = now;
    long read = Math.max(0, now.read() - before.read());
    long written = Math.max(0, now.written() - before.written());
    if (written == 0
        && now.written() != writtenAtCount
        && !isCountingSpace
        && System.nanoTime() - nextCount > 0) {
      writtenAtCount = now.written();
      countSpace();
    }
    activity.setText(
        read + written == 0
            ? texts.get("traffic.none")
            : written >= read
                ? texts.get("traffic.written", texts.size(written))
                : texts.get("traffic.read", texts.size(read)));
  }
}
