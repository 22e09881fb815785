package dev.coffer.gui.health;

import dev.coffer.app.desktop.HealthRun;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.fs.check.Health;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Page;
import dev.coffer.gui.controls.SecretField;
import dev.coffer.gui.controls.Tasks;
import dev.coffer.gui.files.FileAccess;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javax.inject.Inject;

/** The pages that start a health check, and that show its progress. */
public final class HealthPages {
  private final Controls controls;
  private final FileAccess files;

  @Inject
  HealthPages(Controls controls, FileAccess files) {
    this.controls = controls;
    this.files = files;
  }

  public static String key(String group, Enum<?> kind) {
    return group + "." + kind.name().toLowerCase(Locale.ROOT);
  }

  /** Shows the first page. It asks for the password unless the app has unlocked the vault. */
  public void start(VaultView view) {
    Page page = Page.titled(controls, "health.title", view).text("health.text");
    SecretField password = new SecretField(controls, "password");
    CheckBox quick = controls.check("health.quick", false);
    Runnable check =
        () -> {
          String typed = password.text();
          boolean isQuick = quick.isSelected();
          page.fetch(
              () -> {
                Optional<HealthRun> run = controls.model.hosting().healthRun(view.folder());
                return run.isPresent()
                    ? run.get()
                    : controls.model.hosting().healthRun(view.folder(), typed);
              },
              run -> {
                if (page.getScene() == null) {
                  run.close();
                } else {
                  run(new Checkup(controls.navigator, view, run, isQuick), /* repairs= */ false);
                }
              });
        };
    page.buttons(controls.primary("health.check", check), controls.back("cancel"));
    if (controls.model.hosting().hosts(view.folder())) {
      controls.navigator.showWhileUnlocked(view.folder(), page.add(quick));
    } else {
      controls.navigator.show(page.add(password, quick).focus(password.hidden));
    }
  }

  private static final class Meter implements Health.Watcher {
    final LongAdder found = new LongAdder();
    final LongAdder checked = new LongAdder();
    volatile boolean isCancelled;

    @Override
    public void found(long bytes) {
      found.add(bytes);
    }

    @Override
    public void checked(long bytes) {
      checked.add(bytes);
      if (isCancelled) {
        throw new CancellationException();
      }
    }
  }

  private void run(Checkup checkup, boolean repairs) {
    Page page = Page.titled(controls, "health.title", checkup.view());
    Meter meter = new Meter();
    ProgressBar bar = new ProgressBar();
    bar.setMaxWidth(Double.MAX_VALUE);
    Label amount = new Label();
    Tasks.repeatWhileShown(
        bar,
        200,
        () -> {
          long total = meter.found.sum();
          bar.setProgress(
              total == 0
                  ? ProgressBar.INDETERMINATE_PROGRESS
                  : (double) meter.checked.sum() / total);
          amount.setText(
              total == 0
                  ? ""
                  : controls.texts.get("health.read", controls.texts.size(meter.checked.sum())));
        });
    Label doing =
        Controls.paragraph(controls.texts.get(repairs ? "health.repairing" : "health.checking"));
    page.add(doing, bar, amount).buttons(controls.back("cancel"));
    // Leaving the page in any way ends the work.
    page.sceneProperty().subscribe((before, scene) -> meter.isCancelled = scene == null);
    checkup.show(page, /* survivesLock= */ repairs);
    HealthRun run = checkup.run();
    controls.tasks.run(
        () -> repairs ? run.repair(checkup.isQuick(), meter) : run.check(checkup.isQuick(), meter),
        result ->
            controls.navigator.refresh(
                () -> {
                  if (!meter.isCancelled) {
                    new ResultPage(controls, files, checkup, result)
                        .show(() -> run(checkup, /* repairs= */ true));
                  }
                }),
        failure -> {
          if (meter.isCancelled) {
            return;
          }
          List.of(doing, bar, amount).forEach(node -> Controls.setShown(node, false));
          page.notice.report(controls.texts, failure);
          page.buttons(
              controls.primary("retry", () -> run(checkup, repairs)), controls.back("cancel"));
          checkup.show(page, /* survivesLock= */ false);
        });
  }
}
