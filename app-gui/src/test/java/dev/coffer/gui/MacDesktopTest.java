package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import dev.coffer.fs.system.Os;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Connects the app as on macOS, and makes the call with which JavaFX passes on a logout there. */
@EnabledOnOs(OS.LINUX)
class MacDesktopTest extends AppFixture {
  /** Completes when the handler returns, which macOS takes for a refusal. */
  private static CompletableFuture<Void> askToQuit() {
    return CompletableFuture.runAsync(
        () -> {
          Application glass = Application.GetApplication();
          glass.getEventHandler().handleQuitAction(glass, 0);
        },
        Platform::runLater);
  }

  @Test
  void aLogoutIsRefusedOnlyWhileADriveIsBusyAndMissingEventsBringAWarning() throws Exception {
    startWithVault();
    Process program = occupy(unlock(PASSWORD));
    robot.interact(() -> app.desktop().listenTo(Os.MAC));
    // Linux has none of macOS's libraries.
    until(() -> onUi(app.desktop()::lacksSystemEvents));
    click("preferences");
    see(texts.get("preferences.deaf"));

    robot.interact(stage::hide);
    until(askToQuit()::isDone);
    find("quit-force");
    assertThat(onUi(stage::isShowing)).isTrue();
    assertThat(model.hosting().hostsAny()).isTrue();

    program.descendants().forEach(ProcessHandle::destroyForcibly);
    program.destroyForcibly().waitFor();
    robot.interact(stage::hide);
    CompletableFuture<Void> refusal = askToQuit();
    until(app.lifecycle()::hasEnded);
    assertThat(model.hosting().hostsAny()).isFalse();
    assertThat(onUi(refusal::isDone)).isFalse();

    // The real app's process ends here.
    Platform.runLater(() -> Platform.exitNestedEventLoop(app.lifecycle(), null));
    until(refusal::isDone);
  }
}
