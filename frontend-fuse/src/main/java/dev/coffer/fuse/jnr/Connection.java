package dev.coffer.fuse.jnr;

import dev.coffer.fs.frontend.DriveLetters;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fuse.jnr.ffi.Natives;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;

/** One file system in a driver's library, and the thread that runs the library's loop. */
final class Connection {
  /** The system may list a drive for a moment after its loop has ended. */
  private static final int UNMOUNT_CHECKS = 20;

  private static final Duration UNMOUNT_CHECK_INTERVAL = Duration.ofMillis(50);

  final Path place;
  final CallbackGuard guard;

  /** Completes once the library has finished, or the connection is abandoned. */
  final CompletableFuture<Void> ended = new CompletableFuture<>();

  private final Driver driver;
  private @Nullable Pointer running;
  private boolean isExiting;
  private volatile boolean isAbandoned;
  private volatile boolean wasUp;

  private Connection(Driver driver, CallbackGuard guard, Path place) {
    this.driver = driver;
    this.guard = guard;
    this.place = place;
  }

  static Connection open(
      Driver driver, CallbackGuard guard, Path place, List<String> options, Operations table) {
    Connection connection = new Connection(driver, guard, place);
    new Daemons("coffer-jnr-fuse").newThread(() -> connection.run(options, table)).start();
    return connection;
  }

  private void run(List<String> options, Operations table) {
    try {
      try {
        serve(options, table);
      } finally {
        // The native side of a callback lives only as long as its table.
        Reference.reachabilityFence(table);
        guard.close();
        driver.restore(place);
      }
      ended.complete(null);
    } catch (IOException | RuntimeException | Error e) {
      ended.completeExceptionally(e);
    }
  }

  private void serve(List<String> options, Operations table) throws MountException {
    FuseLibrary library = driver.library();
    String mountPoint =
        DriveLetters.isLetter(place) ? DriveLetters.nameOf(place) : place.toString();
    Pointer arguments = Natives.arguments("coffer", "-o", String.join(",", options));
    Pointer channel = library.fuse_mount(mountPoint, arguments);
    Pointer fuse = channel == null ? null : driver.newFileSystem(channel, arguments, table);
    library.fuse_opt_free_args(arguments);
    boolean hasEndedWell = fuse != null && (!begin(fuse) || library.fuse_loop_mt(fuse) == 0);
    synchronized (this) {
      running = null;
    }
    boolean worked = hasEndedWell || wasUnmounted();
    if (channel != null) {
      // Another drive may be using an abandoned drive's mount point by now.
      library.fuse_unmount(isAbandoned ? "" : mountPoint, channel);
    }
    if (fuse != null) {
      library.fuse_destroy(fuse);
    }
    if (!worked) {
      throw new MountException(
          "%s failed at %s; check that it is allowed to run, or use --frontend webdav"
              .formatted(driver.name(), place));
    }
  }

  /** Tells an unmount from a failure of the driver, whose drive would still be listed. */
  private boolean wasUnmounted() {
    if (!wasUp || !driver.mayReportUnmountAsFailure()) {
      return false;
    }
    try {
      for (int check = 1; driver.showsDriveAt(place); check++) {
        if (check == UNMOUNT_CHECKS) {
          return false;
        }
        LockSupport.parkNanos(UNMOUNT_CHECK_INTERVAL.toNanos());
      }
      return true;
    } catch (MountException cannotTell) {
      return false;
    }
  }

  private synchronized boolean begin(Pointer fuse) {
    running = fuse;
    return !isExiting;
  }

  /** Tells whether the loop runs and the system shows the drive, and remembers it if so. */
  boolean checkIsUp() throws MountException {
    boolean isUp = driver.showsDriveAt(place) && isRunning();
    if (isUp) {
      wasUp = true;
    }
    return isUp;
  }

  private synchronized boolean isRunning() {
    return running != null;
  }

  /** Asks the loop to end. */
  synchronized void exit() {
    isExiting = true;
    if (running != null) {
      driver.library().fuse_exit(running);
    }
  }

  /** Disconnects a drive that cannot be unmounted. Programs that use it then get errors. */
  void abandon() {
    isAbandoned = true;
    exit();
    guard.close();
    ended.complete(null);
  }
}
