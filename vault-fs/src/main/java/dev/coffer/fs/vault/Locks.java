package dev.coffer.fs.vault;

import dev.coffer.fs.store.FsException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/**
 * Runs code under a node's lock.
 *
 * <p>The order: the mutex for renames across directories; directories, an ancestor first and
 * otherwise by id; files, by id; then monitors, which are never held during I/O. Content folders
 * never move, so nothing locks the ancestors of the directory that it works in.
 */
final class Locks {
  private Locks() {}

  interface Call<T> {
    T call() throws FsException;
  }

  static <T> T reading(VaultNode node, Call<T> call) throws FsException {
    return holding(node.lock.readLock(), call);
  }

  static <T> T writing(VaultNode node, Call<T> call) throws FsException {
    return holding(node.lock.writeLock(), call);
  }

  static void changing(VaultNode node, Cleanup.Step step) throws FsException {
    writing(
        node,
        () -> {
          step.run();
          return node;
        });
  }

  /** Runs a step unless the lock stays taken, as by a call that hangs in the storage. */
  static boolean ifFreeWithin(Lock lock, Duration patience, Cleanup.Step step) throws FsException {
    if (!acquire(lock, patience)) {
      return false;
    }
    try {
      step.run();
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Waits through interrupts, and leaves the thread's interrupt status as they set it. */
  private static boolean acquire(Lock lock, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return lock.tryLock() || lock.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static <T> T holding(Lock lock, Call<T> call) throws FsException {
    lock.lock();
    try {
      return call.call();
    } finally {
      lock.unlock();
    }
  }
}
