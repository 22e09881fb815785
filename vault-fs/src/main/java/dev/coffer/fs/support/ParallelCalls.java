package dev.coffer.fs.support;

import dev.coffer.fs.store.FsException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a storage call for each item of a list. It starts on the calling thread, and goes over to
 * many threads if the calls are slow.
 */
public final class ParallelCalls {
  private static final int MAX_THREADS = 64;
  private static final long SLOW_NANOS = Duration.ofMillis(5).toNanos();

  private static final ExecutorService HELPERS =
      Executors.newCachedThreadPool(new Daemons("coffer-storage-helper"));

  private ParallelCalls() {}

  public static <T> void forEach(List<T> things, FsConsumer<T> job) throws FsException {
    forEach(things, SLOW_NANOS, job);
  }

  /**
   * As {@link #forEach}, but goes parallel sooner, since a file system commits concurrent syncs
   * together.
   */
  public static <T> void forEachSync(List<T> things, FsConsumer<T> job) throws FsException {
    forEach(things, things.size() > MAX_THREADS ? SLOW_NANOS / 25 : SLOW_NANOS, job);
  }

  /** Runs steps that are known to be slow, all at once. */
  public static void together(List<Cleanup.Step> steps) throws FsException {
    inParallel(steps, Cleanup.Step::run);
  }

  /** As {@link #forEach}, for storage that is known to be slow. */
  public static <T> void forEachAtOnce(List<T> things, FsConsumer<T> job) throws FsException {
    if (things.size() > 1) {
      inParallel(things, job);
    } else {
      forEach(things, job);
    }
  }

  private static <T> void forEach(List<T> things, long slowNanos, FsConsumer<T> job)
      throws FsException {
    long start = System.nanoTime();
    for (int done = 0; done < things.size(); done++) {
      if (done > 0 && things.size() - done > 2 && (System.nanoTime() - start) / done > slowNanos) {
        inParallel(things.subList(done, things.size()), job);
        return;
      }
      job.accept(things.get(done));
    }
  }

  private static <T> void inParallel(List<T> things, FsConsumer<T> job) throws FsException {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable FsException> failure = new AtomicReference<>();
    Runnable share =
        () -> {
          try {
            for (int i; failure.get() == null && (i = next.getAndIncrement()) < things.size(); ) {
              job.accept(things.get(i));
            }
          } catch (FsException e) {
            failure.compareAndSet(null, e);
          }
        };
    CompletableFuture.allOf(
            Stream.generate(() -> CompletableFuture.runAsync(share, HELPERS))
                .limit(Math.min(MAX_THREADS, things.size()))
                .toArray(CompletableFuture[]::new))
        .join();
    FsException first = failure.get();
    if (first != null) {
      throw first;
    }
  }
}
