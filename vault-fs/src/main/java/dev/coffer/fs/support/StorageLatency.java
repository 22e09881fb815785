package dev.coffer.fs.support;

import java.time.Duration;

/**
 * Judges whether storage is slow, from the share of slow calls. A network mount answers many calls
 * from its cache, and a local disk has a slow call whenever the thread is preempted. So one slow
 * call outweighs many quick ones, and it takes several to decide.
 */
final class StorageLatency {
  private static final long SLOW_NANOS = Duration.ofMillis(5).toNanos();

  /** How many quick calls make up for a slow one. */
  private static final int WEIGHT = 64;

  private static final int SLOW_SCORE = 3 * WEIGHT;
  private static final int MAX_SCORE = 64 * WEIGHT;

  private volatile int score;

  /** Threads may lose each other's updates, which an estimate can bear. */
  void note(long nanos) {
    int before = score;
    if (nanos >= SLOW_NANOS) {
      score = Math.min(MAX_SCORE, before + WEIGHT);
    } else if (before > 0) {
      score = before - 1;
    }
  }

  boolean isSlow() {
    return score > SLOW_SCORE;
  }
}
