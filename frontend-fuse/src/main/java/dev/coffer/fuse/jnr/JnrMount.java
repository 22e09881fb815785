package dev.coffer.fuse.jnr;

import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Timeouts;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.SpecialFileVolume;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A mounted drive that is served through a driver's FUSE 2 library. */
record JnrMount(Driver driver, Connection connection) implements Mount {
  private static final Duration MOUNT_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  static JnrMount start(Driver driver, Volume volume, MountOptions wanted) throws MountException {
    List<String> options;
    try {
      options = driver.options(volume, wanted);
    } catch (FsException e) {
      throw new MountException("cannot read the vault: " + e.getMessage());
    }
    Volume shown = Os.WINDOWS.isCurrent() ? volume : new SpecialFileVolume(volume);
    CallbackGuard guard = new CallbackGuard(driver, new PathVolume(shown, driver));
    Operations table = Callbacks.table(driver, guard, wanted);
    JnrMount mount =
        new JnrMount(
            driver, Connection.open(driver, guard, driver.prepare(wanted), options, table));
    try {
      mount.awaitDrive();
      driver.afterMount();
      return mount;
    } catch (MountException e) {
      mount.forceUnmount();
      throw e;
    }
  }

  /** Polls until the drive appears, since some drivers mount only after their loop starts. */
  private void awaitDrive() throws MountException {
    long deadline = System.nanoTime() + MOUNT_TIMEOUT.toNanos();
    while (!endsWithin(POLL_INTERVAL) && System.nanoTime() - deadline < 0) {
      if (connection.checkIsUp()) {
        return;
      }
    }
    Throwable failure = connection.ended.handle((unused, cause) -> cause).getNow(null);
    throw failure instanceof MountException refusal
        ? refusal
        : new MountException(
            "%s did not bring the drive up%s; check that it is allowed to run"
                .formatted(driver.name(), failure == null ? "" : " (" + failure + ")"));
  }

  private boolean endsWithin(Duration time) {
    return Timeouts.endsWithin(connection.ended, time);
  }

  @Override
  public synchronized void unmount() throws MountException {
    if (!connection.ended.isDone()) {
      try {
        driver.unmount(connection);
      } catch (MountException e) {
        // Someone else may just have unmounted it.
        if (!endsWithin(POLL_INTERVAL.multipliedBy(10))) {
          throw e;
        }
      }
      awaitEnd();
    }
  }

  @Override
  public synchronized void forceUnmount() throws MountException {
    if (!connection.ended.isDone()) {
      driver.forceUnmount(connection);
      awaitEnd();
    }
  }

  /**
   * Waits for the loop to end, and abandons it after five seconds. A sandbox's copy of the mount
   * may keep it running.
   */
  private void awaitEnd() {
    if (!endsWithin(Duration.ofSeconds(5))) {
      connection.abandon();
    }
  }

  @Override
  public CompletableFuture<Void> ended() {
    return connection.ended.copy();
  }

  @Override
  public List<Event> events() {
    return connection.guard.events();
  }

  @Override
  public List<String> closingNotices() {
    int count = connection.guard.failedDeletionsAtClose();
    return count == 0
        ? List.of()
        : List.of(
            "%d of the deletions on the drive failed, so those files or folders are still in the vault"
                .formatted(count));
  }

  @Override
  public Optional<Path> location() {
    return Optional.of(connection.place);
  }
}
