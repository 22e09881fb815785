package dev.coffer.fs.support;

import dev.coffer.fs.store.FsException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Reads cached metadata again on other threads, so that no program has to wait when its lease ends.
 * A renewal only reads. If it fails, the lease ends as usual, and the next caller meets the error.
 */
public final class EarlyRenewals {
  private static final int MAX_RUNNING = 32;
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);
  private static final Executor THREADS =
      Executors.newCachedThreadPool(new Daemons("coffer-renewal"));

  /** What is being renewed. Guarded by this. */
  private final Set<Object> running = new HashSet<>();

  EarlyRenewals() {}

  /** Does nothing if {@code subject} is being renewed already, or if too much else is. */
  public void start(Object subject, Cleanup.Step renewal) {
    if (begin(subject)) {
      THREADS.execute(() -> run(subject, renewal));
    }
  }

  private synchronized boolean begin(Object subject) {
    return running.size() < MAX_RUNNING && running.add(subject);
  }

  private void run(Object subject, Cleanup.Step renewal) {
    try {
      renewal.run();
    } catch (FsException | IllegalStateException failedOrLocked) {
      Cleanup.LOG.log(Level.DEBUG, "Could not renew a lease: " + failedOrLocked.getMessage());
    } finally {
      end(subject);
    }
  }

  private synchronized void end(Object subject) {
    running.remove(subject);
    notifyAll();
  }

  /** Waits for the renewals that are under way, but not for one that hangs in the storage. */
  public synchronized void await() {
    long deadline = System.nanoTime() + CLOSE_TIMEOUT.toNanos();
    try {
      while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
