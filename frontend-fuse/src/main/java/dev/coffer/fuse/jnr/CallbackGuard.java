package dev.coffer.fuse.jnr;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.volume.Event;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The wrapper through which every callback reaches the volume. It turns each failure into an errno,
 * since jnr-fuse would report an exception as success. Closing it drops its reference to the
 * volume, so that callbacks which native code still holds keep no key reachable.
 */
final class CallbackGuard {
  static final System.Logger LOG = System.getLogger("dev.coffer.fuse");

  private static final int CLOSE_TIMEOUT_SECONDS = 5;

  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();
  private final Driver driver;
  private volatile @Nullable PathVolume tree;
  private volatile int failedDeletionsAtClose;

  interface Call {
    int on(PathVolume tree) throws IOException;
  }

  CallbackGuard(Driver driver, PathVolume tree) {
    this.driver = driver;
    this.tree = tree;
  }

  int run(Io.Consumer<PathVolume> step) {
    return call(
        open -> {
          step.accept(open);
          return 0;
        });
  }

  int call(Call call) {
    inUse.readLock().lock();
    try {
      PathVolume open = tree;
      return open == null ? failure(Errno.EIO) : call.on(open);
    } catch (FsException e) {
      if (e.errno() == Errno.EIO) {
        LOG.log(Level.WARNING, e.getMessage());
      }
      return failure(e.errno());
    } catch (Throwable e) {
      // The message is left out, since it may hold a clear name.
      LOG.log(
          Level.ERROR, "A callback failed: " + e.getClass() + Arrays.toString(e.getStackTrace()));
      return failure(Errno.EIO);
    } finally {
      inUse.readLock().unlock();
    }
  }

  /** Returns what a callback returns to fail with an errno. */
  int failure(Errno errno) {
    return -driver.number(errno);
  }

  List<Event> events() {
    PathVolume open = tree;
    return open == null ? List.of() : open.failedDeletions.events();
  }

  int failedDeletionsAtClose() {
    return failedDeletionsAtClose;
  }

  /** Waits a few seconds at most for running calls. The volume keeps any unsaved data. */
  void close() {
    close(open -> true, /* isForced= */ true);
  }

  boolean closeIfIdle() {
    return close(open -> open.files.isEmpty(), /* isForced= */ false);
  }

  private boolean close(Predicate<PathVolume> may, boolean isForced) {
    if (lockExclusively()) {
      try {
        PathVolume open = tree;
        if (open != null && may.test(open)) {
          open.releaseAll();
          failedDeletionsAtClose = open.failedDeletions.events().size();
          tree = null;
        }
      } finally {
        inUse.writeLock().unlock();
      }
    } else if (isForced) {
      tree = null; // A call hangs in the storage. Closing the volume copes with that.
    }
    return tree == null;
  }

  private boolean lockExclusively() {
    try {
      return inUse.writeLock().tryLock(CLOSE_TIMEOUT_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
