package dev.coffer.gui.vault;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Text;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.drive.BusyProcesses;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Notice;
import dev.coffer.gui.controls.Page;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.Button;
import javax.inject.Inject;

/** Locks vaults, and shows what keeps one from locking. */
final class Locking {
  private final Controls controls;

  @Inject
  Locking(Controls controls) {
    this.controls = controls;
  }

  void lock(Page page, VaultView view, boolean force) {
    page.perform(
        () -> controls.model.hosting().lock(view.folder(), force),
        () -> controls.navigator.refresh(() -> {}),
        failure -> showFailure(view, failure));
  }

  /** Locks the vaults side by side, so that one whose storage hangs keeps no other unlocked. */
  void lockEach(List<VaultView> views, Runnable onFailure) {
    Map<VaultView, Throwable> failures = new LinkedHashMap<>();
    Set<VaultView> pending = new HashSet<>(views);
    for (VaultView view : views) {
      Runnable done =
          () -> {
            pending.remove(view);
            controls.navigator.refresh(() -> {});
            if (pending.isEmpty() && !failures.isEmpty()) {
              retryOrShow(failures, failures.size() < views.size(), onFailure);
            }
          };
      controls.tasks.runAction(
          () -> controls.model.hosting().lock(view.folder(), false),
          done,
          failure -> {
            failures.put(view, failure);
            done.run();
          });
    }
  }

  /** A vault that has locked meanwhile may have been stored on a busy one's drive. */
  private void retryOrShow(
      Map<VaultView, Throwable> failures, boolean haveOthersLocked, Runnable onFailure) {
    Optional<VaultView> grave =
        failures.keySet().stream()
            .filter(view -> !isBusy(requireNonNull(failures.get(view))))
            .findFirst();
    if (haveOthersLocked && grave.isEmpty()) {
      lockEach(List.copyOf(failures.keySet()), onFailure);
    } else {
      VaultView view = grave.orElse(failures.keySet().iterator().next());
      controls.navigator.choose(view);
      showFailure(view, requireNonNull(failures.get(view)));
      onFailure.run();
    }
  }

  private static boolean isBusy(Throwable failure) {
    return AppException.of(failure).kind() == AppException.Kind.BUSY;
  }

  private void showFailure(VaultView view, Throwable failure) {
    Page page = Page.of(controls, view);
    Notice notice =
        new Notice()
            .show(Styles.WARNING, controls.texts.problem(failure), controls.texts.detail(failure));
    page.add(notice);
    if (!isBusy(failure)) {
      // This page stays even if the vault is now locked, since it may report data that was not
      // stored.
      controls.navigator.show(page.buttons(controls.primary("done", controls.navigator::back)));
      return;
    }
    nameHolders(notice, view, failure);
    Button anyway = controls.button("lock.force", () -> lock(page, view, true));
    page.text("lock.force.text")
        .buttons(
            controls.primary("retry", () -> lock(page, view, false)),
            Controls.styled(anyway, Styles.DANGER),
            controls.back("cancel"));
    controls.navigator.showWhileUnlocked(view.folder(), page);
  }

  /**
   * Has a notice name the programs that keep a drive busy, and their files. Its page must close
   * when the vault locks.
   */
  void nameHolders(Notice notice, VaultView view, Throwable failure) {
    Path drive = view.status() == null ? null : view.status().mountPoint();
    if (drive != null && AppException.of(failure).topic() == AppException.Topic.HOLDERS) {
      controls.tasks.runOptional(
          () -> BusyProcesses.withFiles(drive),
          holders -> {
            if (!holders.isEmpty()) {
              notice.show(
                  Styles.WARNING,
                  controls.texts.count("lock.holders", holders.size()),
                  holders.stream().map(this::describe).collect(joining("\n")));
            }
          });
    }
  }

  private String describe(BusyProcesses.Holder holder) {
    String files = holder.files().stream().map(Path::toString).collect(joining(", "));
    return Text.printable(
        files.isEmpty()
            ? controls.texts.get("lock.holder.folder", holder.program())
            : controls.texts.get("lock.holder.files", holder.program(), files));
  }
}
