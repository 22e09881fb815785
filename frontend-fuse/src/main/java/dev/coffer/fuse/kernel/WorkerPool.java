package dev.coffer.fuse.kernel;

import dev.coffer.fs.support.Daemons;
import dev.coffer.fuse.mount.Device;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that read requests from a device and answer them.
 *
 * <p>Waking a thread costs more than most requests do. So one worker listens on the device, answers
 * and listens again, while the others sleep. A supervisor thread wakes or starts another worker
 * whenever none has listened for a whole tick. That happens when requests queue up, or when one of
 * them blocks.
 */
public final class WorkerPool {
  private static final int MAX_WORKERS = 32;
  private static final long TICK = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long JOIN_TIMEOUT = TimeUnit.SECONDS.toNanos(5);
  private static final int QUIET_TICKS_BEFORE_SLEEP = 50;

  /**
   * How long a worker polls before it blocks. A program's next request usually comes within this
   * time. On one core, polling would delay it.
   */
  private static final long SPIN =
      Runtime.getRuntime().availableProcessors() > 1 ? TimeUnit.MICROSECONDS.toNanos(150) : 0;

  /** Completes once the device is closed and no thread uses the session, hung ones aside. */
  public final CompletableFuture<Void> ended = new CompletableFuture<>();

  private final Device device;
  private final Session session;
  private final Thread supervisor = new Daemons("coffer-fuse").newThread(this::supervise);
  private final List<Thread> workers = new ArrayList<>();
  private final AtomicBoolean listening = new AtomicBoolean();
  private final AtomicInteger turnsListened = new AtomicInteger();

  /** The last worker to fall asleep is woken first, since its buffers are still in the caches. */
  private final Deque<Semaphore> sleepers = new ConcurrentLinkedDeque<>();

  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile boolean supervisorSleeps;
  private volatile boolean starting;

  public WorkerPool(Device device, Session session) {
    this.device = device;
    this.session = session;
  }

  public void start() {
    supervisor.start();
  }

  private void supervise() {
    try {
      addWorker();
      int quietTicks = 0;
      while (!device.hasEnded()) {
        int before = turnsListened.get();
        LockSupport.parkNanos(TICK);
        if (turnsListened.get() != before) {
          quietTicks = 0;
        } else if (!listening.get()) {
          addWorker();
        } else if (++quietTicks > QUIET_TICKS_BEFORE_SLEEP) {
          sleepWhileSomeoneListens();
          quietTicks = 0;
        }
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    finish();
  }

  private void sleepWhileSomeoneListens() {
    supervisorSleeps = true;
    if (listening.get() && !device.hasEnded()) {
      LockSupport.park();
    }
    supervisorSleeps = false;
  }

  private void addWorker() {
    if (starting) {
      return; // The last worker is still waking.
    }
    Semaphore sleeper = sleepers.poll();
    if (sleeper != null) {
      starting = true;
      sleeper.release();
    } else if (workers.size() < MAX_WORKERS) {
      starting = true;
      Thread worker = new Daemons("coffer-fuse-" + (workers.size() + 1)).newThread(this::work);
      worker.start();
      workers.add(worker);
    }
  }

  private void work() {
    try {
      serve(new Request(), new Reply());
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private void serve(Request request, Reply reply) throws IOException {
    starting = false;
    try {
      while (!device.hasEnded()) {
        if (take(request) && session.answer(request, reply)) {
          device.send(reply.buffer);
          session.pruner.startIfDue(device);
        }
      }
    } finally {
      request.buffer.wipe();
      reply.buffer.wipe();
    }
  }

  /**
   * Reads a request, and returns whether there was one. If none is waiting, listens for one or, if
   * another worker listens, sleeps until woken.
   */
  private boolean take(Request request) throws IOException {
    if (device.poll(request.buffer)) {
      return true;
    }
    if (!listening.compareAndSet(false, true)) {
      sleepUntilWoken();
      return false;
    }
    try {
      return listen(request);
    } finally {
      turnsListened.incrementAndGet();
      listening.set(false);
      if (supervisorSleeps) {
        LockSupport.unpark(supervisor);
      }
    }
  }

  private void sleepUntilWoken() {
    Semaphore wakeup = new Semaphore(0);
    sleepers.push(wakeup);
    if (!device.hasEnded()) {
      wakeup.acquireUninterruptibly();
    }
    starting = false;
  }

  private boolean listen(Request request) throws IOException {
    long spinEnd = System.nanoTime() + SPIN;
    while (!device.hasEnded()) {
      if (System.nanoTime() - spinEnd >= 0) {
        device.await();
      }
      if (device.poll(request.buffer)) {
        return true;
      }
    }
    return false;
  }

  private void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
    device.end();
  }

  private void finish() {
    try {
      sleepers.forEach(Semaphore::release);
      long deadline = System.nanoTime() + JOIN_TIMEOUT;
      for (Thread worker : workers) {
        TimeUnit.NANOSECONDS.timedJoin(worker, deadline - System.nanoTime());
      }
      device.close();
      // A worker that hangs in the storage holds its file's lock. Closing the volume copes with
      // that.
      if (workers.stream().noneMatch(Thread::isAlive)) {
        session.end();
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    Throwable cause = failure.get();
    if (cause == null) {
      ended.complete(null);
    } else {
      ended.completeExceptionally(cause);
    }
  }
}
