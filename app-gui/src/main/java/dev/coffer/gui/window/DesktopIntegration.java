package dev.coffer.gui.window;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.Logind;
import dev.coffer.app.desktop.system.MacDock;
import dev.coffer.app.desktop.system.MacScreenLock;
import dev.coffer.app.desktop.system.MacSleep;
import dev.coffer.app.desktop.system.WindowsSleep;
import dev.coffer.app.registry.SingleInstance;
import dev.coffer.fs.system.Os;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Tasks;
import java.awt.Desktop;
import java.awt.desktop.SystemSleepEvent;
import java.awt.desktop.SystemSleepListener;
import java.awt.desktop.UserSessionEvent;
import java.awt.desktop.UserSessionListener;
import java.io.IOException;
import java.lang.System.Logger.Level;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * Connects the app to the desktop: sleep, the screen lock, the tray, macOS's Dock and its request
 * to quit, and a second instance's request to show the window.
 */
@Singleton
public final class DesktopIntegration {
  private static final System.Logger LOG = System.getLogger("dev.coffer.gui");

  private final Controls controls;
  private final Home home;
  private final Lifecycle lifecycle;
  private final Tray tray;
  private final Logind logind =
      new Logind(System.getenv("XDG_SESSION_ID"), this::beforeSleep, this::onScreenLock);

  private boolean lacksSystemEvents;

  @Inject
  DesktopIntegration(Controls controls, Home home, Lifecycle lifecycle, Tray tray) {
    this.controls = controls;
    this.home = home;
    this.lifecycle = lifecycle;
    this.tray = tray;
  }

  public void start() {
    controls.tasks.runAction(
        controls.model.hosting()::unlockAtStart, controls.navigator::poll, DesktopIntegration::log);
    controls.tasks.runAction(this::watchShowRequests, () -> {}, DesktopIntegration::log);
    listenTo(Os.CURRENT);
    if (!Os.LINUX.isCurrent()) {
      controls.tasks.runAction(this::listenToAwt, () -> {}, this::missEvents);
    }
    // AWT takes a while to start, and the window comes first.
    PauseTransition later = new PauseTransition(javafx.util.Duration.seconds(1));
    later.setOnFinished(event -> tray.install());
    later.play();
  }

  /** Listens to the events that AWT does not report on a system, or reports too late. */
  public void listenTo(Os system) {
    Tasks tasks = controls.tasks;
    switch (system) {
      case LINUX ->
          tasks.runAction(
              logind::listen, () -> lacksSystemEvents = true, failure -> lacksSystemEvents = true);
      case MAC -> {
        MacQuit.sendTo(lifecycle);
        tasks.runAction(() -> MacDock.listen(lifecycle::raise), () -> {}, DesktopIntegration::log);
        tasks.runAction(() -> MacSleep.listen(this::beforeSleep), () -> {}, this::missEvents);
        tasks.run(MacScreenLock::new, this::listenToScreen, this::missEvents);
      }
      case WINDOWS ->
          tasks.runAction(() -> WindowsSleep.listen(this::beforeSleep), () -> {}, this::missEvents);
      case OTHER -> lacksSystemEvents = true;
    }
  }

  private void listenToScreen(MacScreenLock screen) {
    try {
      screen.listen(
          () -> controls.tasks.runAction(this::onScreenLock, () -> {}, DesktopIntegration::log));
    } catch (IOException | LinkageError e) {
      missEvents(e);
    }
  }

  private void missEvents(Throwable cause) {
    lacksSystemEvents = true;
    log(cause);
  }

  private static void log(Throwable failure) {
    LOG.log(Level.WARNING, AppException.describe(failure));
  }

  /** Returns true if the system does not report sleep, or the screen lock. */
  public boolean lacksSystemEvents() {
    return lacksSystemEvents;
  }

  private void watchShowRequests() throws IOException, InterruptedException {
    SingleInstance instance = new SingleInstance(home);
    while (!lifecycle.hasEnded()) {
      if (instance.takeShowRequest()) {
        Platform.runLater(lifecycle::raise);
      }
      Thread.sleep(500);
    }
  }

  /**
   * On Windows, AWT reports the screen lock, a switch of users and a remote session's end. It also
   * turns logoff and shutdown into a signal, which leads to {@link #stop}. On macOS it reports a
   * switch of users.
   */
  private void listenToAwt() {
    Desktop.getDesktop().addAppEventListener(new AwtEvents());
  }

  public void beforeSleep() {
    Platform.runLater(controls.navigator::hideSecrets);
    if (controls.model.preferences().locksOnSleep()) {
      lockByForce();
    }
  }

  private void onScreenLock() {
    Platform.runLater(controls.navigator::hideSecrets);
    if (controls.model.preferences().locksWithScreen()) {
      lockByForce();
    }
  }

  /** Locks this process's vaults by force. Called when the process ends, also after a signal. */
  public void stop() {
    logind.close();
    lockByForce();
  }

  private void lockByForce() {
    try {
      controls.model.hosting().lockHosted(true);
    } catch (IOException e) {
      // The vault's page, or its next unlock, shows this as well.
      LOG.log(Level.ERROR, AppException.describe(e));
    }
  }

  private final class AwtEvents implements SystemSleepListener, UserSessionListener {
    @Override
    public void systemAboutToSleep(SystemSleepEvent event) {
      beforeSleep();
    }

    @Override
    public void systemAwoke(SystemSleepEvent event) {}

    @Override
    public void userSessionDeactivated(UserSessionEvent event) {
      onScreenLock();
    }

    @Override
    public void userSessionActivated(UserSessionEvent event) {}
  }
}
