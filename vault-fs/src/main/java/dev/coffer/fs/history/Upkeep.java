package dev.coffer.fs.history;

import dev.coffer.fs.history.log.ChangeLog;
import dev.coffer.fs.history.log.HistoryFolder;
import dev.coffer.fs.history.log.Setting;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.DelayedTask;
import dev.coffer.fs.support.Locks;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** History's work in the background: writing the log, and keeping to the limits. */
final class Upkeep {
  private static final Duration FLUSH_DELAY = Duration.ofSeconds(1);
  private static final Duration FIRST_PASS_DELAY = Duration.ofMinutes(1);
  private static final Duration PASS_INTERVAL = Duration.ofHours(1);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);
  private static final String THREAD = "coffer-history";

  final ChangeLog log;
  final Retention retention;

  private final HistoryFolder folder;
  private final DelayedTask flush =
      new DelayedTask(THREAD, FLUSH_DELAY, () -> inBackground(this::flush));
  private final DelayedTask firstPass = new DelayedTask(THREAD, FIRST_PASS_DELAY, this::runPass);
  private final DelayedTask nextPass = new DelayedTask(THREAD, PASS_INTERVAL, this::runPass);
  private final AtomicBoolean hasStarted = new AtomicBoolean();

  /** How many calls of history's own are under way. They must not hold off the idle lock. */
  private int ownCalls;

  private boolean wasUsedBefore;
  private volatile boolean isSizeOutdated;
  private volatile boolean hasRecorded;
  private volatile boolean isClosed;

  Upkeep(HistoryFolder folder, InstantSource clock, HistoryEvents events) {
    this.folder = folder;
    this.log = new ChangeLog(folder, clock, this::onRecorded);
    this.retention = new Retention(folder, log, events);
  }

  private void onRecorded() {
    if (!hasRecorded) {
      hasRecorded = true;
    }
    flush.request();
  }

  /**
   * Tells whether history is on. A change of the setting by another process shows within seconds.
   */
  boolean isOn() {
    if (folder.isLookDue()) {
      look();
    } else if (folder.isLookDueSoon()) {
      folder.volume.engine.leases.renewals.start(this, this::look);
    }
    Setting setting = folder.setting();
    return setting != null && setting.isOn();
  }

  /** If the folder cannot be read, the last known setting holds. */
  private void look() {
    try {
      if (folder.lookForChanges()) {
        isSizeOutdated = true;
      }
    } catch (FsException e) {
      Cleanup.LOG.log(Level.DEBUG, "Could not read the history's setting: " + e.getMessage());
    }
    if (folder.exists() && !folder.volume.isReadOnly() && hasStarted.compareAndSet(false, true)) {
      firstPass.request();
    }
  }

  /** Brings the setting and the size up to date. It does not count as a use of the volume. */
  void refresh() {
    if (folder.isLookDue() || isSizeOutdated) {
      inBackground(this::lookAndMeasure);
    }
  }

  private void lookAndMeasure() throws FsException {
    look();
    if (isSizeOutdated) {
      isSizeOutdated = false;
      retention.measure();
    }
  }

  private void flush() throws FsException {
    retention.retrying(0, log::flush);
    lookAndMeasure();
    // With no leeway, each second of a long deletion would have all logs read again.
    if (retention.size() > retention.maxSize() + retention.maxSize() / 20) {
      retention.enforce(/* thins= */ false);
    }
  }

  private void runPass() {
    inBackground(this::pass);
    nextPass.request();
  }

  /** Does all that a host does once an hour. */
  void pass() throws FsException {
    retention.retrying(0, log::flush);
    retention.enforce(/* thins= */ true);
  }

  /** What fails here is tried again after the next change, and at the lock. */
  private void inBackground(Cleanup.Step work) {
    synchronized (this) {
      if (ownCalls++ == 0) {
        wasUsedBefore |= folder.volume.wasUsed();
      }
    }
    try {
      work.run();
    } catch (FsException e) {
      Cleanup.LOG.log(
          isClosed ? Level.DEBUG : Level.WARNING,
          "Could not keep up the history: " + e.getMessage());
    } finally {
      synchronized (this) {
        if (--ownCalls == 0) {
          folder.volume.wasUsed();
        }
      }
    }
  }

  /** As {@link Volume#wasUsed}, without history's own calls. */
  synchronized boolean wasUsed() {
    boolean wasUsed = (ownCalls == 0 && folder.volume.wasUsed()) || wasUsedBefore;
    wasUsedBefore = false;
    return wasUsed;
  }

  /** Ends the log. A short command never sees the hourly pass, so it keeps to the limits here. */
  void close() throws FsException {
    if (isClosed) {
      return;
    }
    isClosed = true;
    List.of(flush, firstPass, nextPass).forEach(DelayedTask::stop);
    if (hasRecorded) {
      Locks.ifFreeWithin(retention.lock, CLOSE_TIMEOUT, this::finish);
    }
  }

  private void finish() throws FsException {
    try {
      retention.retrying(0, log::endSegments);
    } catch (FsException e) {
      // All history has been given up by now, and a full disk must not make a deletion fail.
      StorageErrors.rethrowUnlessFullDisk(e);
      Cleanup.LOG.log(Level.WARNING, "The disk is full, so the latest changes are not in history");
    }
    Cleanup.runOrLog(
        () -> retention.enforce(/* thins= */ false),
        Level.WARNING,
        "Could not delete old history: ");
  }
}
