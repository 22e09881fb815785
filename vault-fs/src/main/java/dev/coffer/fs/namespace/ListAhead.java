package dev.coffer.fs.namespace;

import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.support.Leases;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lists the subdirectories that a walk of the tree, such as {@code find}, is about to reach.
 *
 * <p>A walk is listings in quick succession, each of a subdirectory of an earlier one. Nothing is
 * listed ahead until one is seen, nor after it has paused. Only the subdirectories of what the walk
 * has listed itself are read, the deepest first.
 */
final class ListAhead {
  private static final int STEPS_OF_A_WALK = 3;

  /** Slow storage has time to spare for a listing that is not needed after all. */
  private static final int STEPS_ON_SLOW_STORAGE = 1;

  /** A person who clicks through folders takes longer than this, and a program does not. */
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

  private static final int MAX_QUEUED = 4096;

  /** The most entries in listings that wait to be taken. */
  private static final int MAX_WAITING_ENTRIES = 8192;

  /** A directory whose listing has taken this long for each entry lies on slow storage. */
  private static final long SLOW_NANOS_PER_ENTRY = Duration.ofMillis(1).toNanos();

  private static final int THREADS_FOR_SLOW_STORAGE = 8;
  private static final int THREADS = Math.min(1, Runtime.getRuntime().availableProcessors() - 1);

  private final Leases leases;

  /** Returns null if the directory cannot be listed now. */
  private final Function<DirectoryNode, @Nullable RecentListing> lister;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(new Daemons("coffer-list-ahead"));

  // The rest is guarded by this.

  /** The subdirectories of what the walk has listed, until it lists them too. */
  private final Map<DirectoryNode, Job> expected = new HashMap<>();

  private final Deque<Job> queue = new ArrayDeque<>();
  private int steps;
  private long pauseExpiry = Leases.EXPIRED;
  private int waitingEntries;
  private int workers;
  private boolean isSlow;
  private boolean isClosed;

  private static final class Job {
    final DirectoryNode directory;
    final CompletableFuture<@Nullable RecentListing> result = new CompletableFuture<>();
    boolean isStarted;
    int entries;

    Job(DirectoryNode directory) {
      this.directory = directory;
    }
  }

  ListAhead(Leases leases, Function<DirectoryNode, @Nullable RecentListing> lister) {
    this.leases = leases;
    this.lister = lister;
  }

  /**
   * Notes that a program wants to list a directory. Returns the listing if it was made ahead, and
   * waits for one that is under way. The caller holds no lock.
   */
  @Nullable RecentListing take(DirectoryNode directory) {
    Job job;
    synchronized (this) {
      if (!leases.holds(pauseExpiry)) {
        forget();
      }
      job = expected.remove(directory);
      if (job == null) {
        return null;
      }
      steps++;
      waitingEntries -= job.entries;
      if (!job.isStarted) {
        if (leases.isStorageSlow()) {
          startWorkers();
        }
        return null;
      }
    }
    return job.result.join();
  }

  /** Notes that a program has got a listing, which took {@code nanos} to make. */
  synchronized void wasListed(List<VaultNode> found, long nanos) {
    pauseExpiry = leases.expiryAfter(LONGEST_PAUSE);
    isSlow |= leases.isStorageSlow() || nanos > SLOW_NANOS_PER_ENTRY * (found.size() + 16L);
    if (queue.size() > 2 * MAX_QUEUED) {
      queue.removeIf(job -> expected.get(job.directory) != job);
    }
    for (int i = found.size() - 1; i >= 0 && expected.size() < MAX_QUEUED; i--) {
      if (found.get(i) instanceof DirectoryNode child && !expected.containsKey(child)) {
        Job job = new Job(child);
        expected.put(child, job);
        queue.push(job);
      }
    }
    startWorkers();
  }

  private void startWorkers() {
    int maxWorkers = isSlow ? THREADS_FOR_SLOW_STORAGE : THREADS;
    for (; workers < Math.min(maxWorkers, queue.size()) && mayGoOn(); workers++) {
      threads.execute(this::work);
    }
  }

  /** Ends the walk. */
  private void forget() {
    expected.clear();
    queue.clear();
    steps = 0;
    waitingEntries = 0;
    isSlow = false;
  }

  private boolean mayGoOn() {
    return !isClosed
        && steps >= (leases.isStorageSlow() ? STEPS_ON_SLOW_STORAGE : STEPS_OF_A_WALK)
        && waitingEntries < MAX_WAITING_ENTRIES
        && leases.holds(pauseExpiry);
  }

  private void work() {
    for (Job job; (job = next()) != null; ) {
      RecentListing listing = null;
      try {
        listing = lister.apply(job.directory);
      } finally {
        finish(job, listing);
      }
    }
  }

  private synchronized @Nullable Job next() {
    while (mayGoOn() && !queue.isEmpty()) {
      Job job = queue.pop();
      if (expected.get(job.directory) == job) {
        job.isStarted = true;
        return job;
      }
    }
    workers--;
    return null;
  }

  private synchronized void finish(Job job, @Nullable RecentListing listing) {
    if (listing != null && expected.get(job.directory) == job) {
      job.entries = listing.names().size();
      waitingEntries += job.entries;
    }
    job.result.complete(listing);
  }

  /** Stops, and waits a moment for the listings under way. One may hang in the storage. */
  void close() {
    synchronized (this) {
      isClosed = true;
      forget();
    }
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
