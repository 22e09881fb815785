package dev.coffer.fs.journal;

import dev.coffer.fs.content.Geometry;
import dev.coffer.fs.content.Undo;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.DelayedTask;
import dev.coffer.fs.support.Locks;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/**
 * The undo log. It records each change that a crash could leave half done, before the change is
 * made. {@link Recovery} reads it after a crash.
 *
 * <p>The old ciphertext of every overwritten chunk is recorded, which is enough after a kill. The
 * record is synced only the first time that a chunk is overwritten after a sync of its file,
 * because after a power loss any version since that sync will do. A caller that names a file holds
 * that file's lock.
 */
public final class Journal {
  private static final Duration CLEAR_DELAY = Duration.ofSeconds(30);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

  private final Store store;
  private final Geometry geometry;
  private final JournalFile file;
  private final DelayedTask clearing =
      new DelayedTask("coffer-journal", CLEAR_DELAY, this::clearLater);
  private final AtomicLong lastIntent = new AtomicLong();

  /**
   * Held for reading from a record until its change is made, and for writing to empty the journal.
   */
  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();

  /** By stored path. */
  private final Map<String, Changed> changed = new ConcurrentHashMap<>();

  /**
   * The records of failed changes that could not be rolled back. They stay in the journal, also
   * after the vault is locked.
   */
  private final Map<String, List<JournalRecord>> failedRollbacks = new ConcurrentHashMap<>();

  /** What the journal holds about a file, since that was last synced. */
  private static final class Changed {
    final byte[] header;

    /** The chunks whose old version is on disk in the journal. */
    final Set<Long> guarded = new HashSet<>();

    /** Chunks from here on have never been synced. */
    long oldChunks;

    boolean hasGrowth;
    boolean hasImages;

    /**
     * Whether the file was truncated after old chunks were recorded. The next growth record voids
     * those chunks, and so has to be synced.
     */
    boolean hasStaleImages;

    volatile boolean needsSync;

    Changed(byte[] header, long oldChunks) {
      this.header = header;
      this.oldChunks = oldChunks;
    }
  }

  public Journal(Store store, Geometry geometry, JournalFile file) {
    this.store = store;
    this.geometry = geometry;
    this.file = file;
  }

  public String id() {
    return file.id;
  }

  void createFile() throws FsException {
    file.begin();
  }

  /** Runs a step that gives a file its header. */
  public <T> T create(String path, byte[] header, FsCall<T> step) throws FsException {
    begin(
        () -> {
          file.append(List.of(JournalRecord.ofFile(JournalRecord.Type.CREATED, path, header, 0)));
          Changed fresh = new Changed(header, 0);
          fresh.hasGrowth = true;
          changed.put(path, fresh);
        });
    try {
      return step.call();
    } finally {
      end();
    }
  }

  /**
   * Records that the chunks of {@code undo} are about to be overwritten. The caller makes the
   * change, and then closes the result. Until then the journal is not emptied.
   *
   * @param grows whether the change also adds to the file
   */
  public Locks.Held beginChange(String path, Undo undo, boolean grows) throws FsException {
    begin(() -> record(path, undo, grows));
    return () -> {
      if (undo.hasFailed()) {
        failedRollbacks.putIfAbsent(path, recordsOf(path, undo, grows));
      }
      end();
    };
  }

  private void record(String path, Undo undo, boolean grows) throws FsException {
    Changed known = changed.get(path);
    if (known == null || !Arrays.equals(known.header, undo.header)) {
      known = new Changed(undo.header, geometry.chunksIn(undo.size));
      changed.put(path, known);
    }
    List<JournalRecord> records = recordsOf(path, undo, grows && !known.hasGrowth);
    if (records.isEmpty()) {
      return;
    }
    file.append(records);
    Set<Long> old = undo.images.headMap(known.oldChunks, false).keySet();
    if (!known.guarded.containsAll(old) || (grows && known.hasStaleImages)) {
      file.sync();
      known.guarded.addAll(old);
      known.needsSync |= !old.isEmpty();
      known.hasStaleImages &= !grows;
    }
    known.hasGrowth |= grows;
    known.hasImages |= !undo.images.isEmpty();
  }

  private static List<JournalRecord> recordsOf(String path, Undo undo, boolean grows) {
    List<JournalRecord> records = new ArrayList<>();
    if (grows) {
      records.add(JournalRecord.ofFile(JournalRecord.Type.GROWTH, path, undo.header, undo.size));
    }
    undo.images.forEach(
        (index, image) -> records.add(JournalRecord.undo(path, undo.header, index, image)));
    return records;
  }

  public void wasCut(String path, long size) {
    Changed known = changed.get(path);
    if (known != null) {
      known.oldChunks = Math.min(known.oldChunks, geometry.chunksIn(size));
      known.hasGrowth = false;
      known.hasStaleImages = known.hasImages;
    }
  }

  /** Tells that all of a file's chunks have been stored after all. */
  public void wasStoredAfterAll(String path) {
    failedRollbacks.remove(path);
  }

  /**
   * Records that a file has been synced, which voids its earlier records. It may have some although
   * it is not in {@link #changed}.
   */
  public void wasSynced(String path, byte[] header) {
    Changed known = changed.get(path);
    if (file.isEmpty()) {
      return;
    } else if (known != null && known.hasStaleImages) {
      known.guarded.clear();
      known.oldChunks = Long.MAX_VALUE;
      known.needsSync = false;
    } else {
      changed.remove(path);
    }
    appendIfPossible(JournalRecord.ofFile(JournalRecord.Type.SYNCED, path, header, 0));
    clearing.request();
  }

  /** Forgets a closed file, unless old data in it depends on the journal. */
  public void wasClosed(String path) {
    changed.computeIfPresent(
        path, (unused, known) -> known.needsSync || known.hasImages ? known : null);
  }

  /**
   * Syncs a file whose old data depends on the journal. Records name a file by its path, and are
   * useless once the file has another.
   */
  public void beforeRenameOrRemove(String path) throws FsException {
    Changed known = changed.get(path);
    if (known != null && known.needsSync) {
      syncIfPresent(path);
      wasSynced(path, known.header);
    }
    changed.remove(path);
  }

  /**
   * Runs a change of several steps. The intents tell recovery how to complete or undo it after a
   * crash.
   *
   * @param tidy runs after the change has taken effect, so its failure is logged and not thrown
   */
  public void withIntents(List<JournalRecord> intents, Cleanup.Step change, Cleanup.Step tidy)
      throws FsException {
    long number = lastIntent.incrementAndGet();
    List<JournalRecord> numbered = intents.stream().map(intent -> intent.numbered(number)).toList();
    begin(
        () -> {
          file.append(numbered);
          file.sync();
        });
    try {
      change.run();
      endIntents(number, numbered, Cleanup.bestEffort(tidy));
    } catch (FsException e) {
      endIntents(number, numbered, /* isTidy= */ e.getSuppressed().length == 0);
      throw e;
    } finally {
      end();
    }
  }

  private void endIntents(long number, List<JournalRecord> intents, boolean isTidy) {
    if (isTidy) {
      appendIfPossible(JournalRecord.intent(JournalRecord.Type.DONE, "", "").numbered(number));
    } else {
      failedRollbacks.put("intent " + number, intents);
    }
  }

  /** Appends a record that only saves recovery some work, so a failure does not matter. */
  private void appendIfPossible(JournalRecord record) {
    Cleanup.runOrLog(() -> file.append(List.of(record)), Level.DEBUG, "");
  }

  /** Appends a change's records. Unless it fails, {@link #end} must follow the change. */
  private void begin(Cleanup.Step record) throws FsException {
    boolean mayClear = inUse.getReadHoldCount() == 0;
    if (mayClear && file.mustBeCleared()) {
      clear(file::mustBeCleared);
    }
    try {
      lockAndRun(record);
    } catch (FsException e) {
      if (!mayClear || file.isEmpty() || !StorageErrors.isFullDisk(e)) {
        throw e;
      }
      clear(() -> true); // The journal's own records may be what fills the disk.
      lockAndRun(record);
    }
  }

  private void lockAndRun(Cleanup.Step record) throws FsException {
    inUse.readLock().lock();
    try {
      record.run();
    } catch (FsException | RuntimeException | Error e) {
      end();
      throw e;
    }
  }

  private void end() {
    inUse.readLock().unlock();
    clearing.request();
  }

  /** Makes the records so far survive a power loss, and with them the headers of new files. */
  public void sync() throws FsException {
    inUse.readLock().lock();
    try {
      file.sync();
    } finally {
      inUse.readLock().unlock();
    }
  }

  /** As {@link #sync}, unless the records since the last sync are all of files that are synced. */
  public void syncIfNeeded() throws FsException {
    if (file.needsSync()) {
      sync();
    }
  }

  private void clear(BooleanSupplier isStillDue) throws FsException {
    inUse.writeLock().lock();
    try {
      if (isStillDue.getAsBoolean()) {
        syncFiles();
        changed.clear();
        file.clear();
        if (!failedRollbacks.isEmpty()) {
          file.append(failedRollbacks.values().stream().flatMap(List::stream).toList());
          file.sync();
        }
      }
    } finally {
      inUse.writeLock().unlock();
    }
  }

  private void syncFiles() throws FsException {
    for (Map.Entry<String, Changed> each : changed.entrySet()) {
      if (each.getValue().needsSync) {
        syncIfPresent(each.getKey());
      }
    }
  }

  private void syncIfPresent(String path) throws FsException {
    try {
      store.sync(path);
    } catch (FsException e) {
      // With its storage gone, a file only seems to have been removed.
      if ((e.errno() != Errno.ENOENT && e.errno() != Errno.ENOTDIR)
          || store.stat(Layout.DATA_FOLDER) == null) {
        throw e;
      }
    }
  }

  private void clearLater() {
    try {
      // Syncing once beforehand keeps the writers' wait short.
      syncFiles();
      if (!whenIdle(() -> clear(() -> !file.isEmpty()))) {
        clearing.request();
      }
    } catch (FsException e) {
      Cleanup.LOG.log(Level.WARNING, "Could not clear the journal yet: " + e.getMessage());
      clearing.request();
    }
  }

  /** Does nothing while a change hangs in the storage. */
  private boolean whenIdle(Cleanup.Step step) throws FsException {
    return Locks.ifFreeWithin(inUse.writeLock(), Duration.ofSeconds(1), step);
  }

  /**
   * Syncs the files that depend on the journal, and removes it.
   *
   * @param isClean if not, the journal stays, so that the next unlock recovers from it
   */
  public void close(boolean isClean) throws FsException {
    clearing.stop();
    if (!Locks.ifFreeWithin(inUse.writeLock(), CLOSE_TIMEOUT, () -> syncAndClose(isClean))) {
      throw new FsException(
          Errno.EIO, "The storage does not answer, and a change is still under way");
    }
  }

  private void syncAndClose(boolean isClean) throws FsException {
    Cleanup.runOrUndo(this::syncFiles, () -> file.close(/* removes= */ false));
    changed.clear();
    Cleanup.bestEffort(() -> file.close(/* removes= */ isClean && failedRollbacks.isEmpty()));
  }
}
