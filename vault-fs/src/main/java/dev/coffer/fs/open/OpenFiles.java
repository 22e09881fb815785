package dev.coffer.fs.open;

import dev.coffer.crypto.FileCipher;
import dev.coffer.fs.content.ChunkPipeline;
import dev.coffer.fs.content.StoredContent;
import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.Events;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.TemporaryChmod;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Activity;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.support.DelayedTask;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Volume.Access;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Opens and closes a volume's files, and writes their dirty data out after about a second. */
public final class OpenFiles {
  private static final Duration WRITE_OUT_DELAY = Duration.ofSeconds(1);
  private static final Duration FROM_CREATE_TO_WRITE = Duration.ofMillis(100);
  private static final int MAX_OPEN_ATTEMPTS = 3;
  private static final Executor WRITERS =
      Executors.newCachedThreadPool(new Daemons("coffer-write-out"));

  public final Activity activity = new Activity();

  /**
   * Set at the lock. It also ends the handles of a file that hangs in the storage, and so could not
   * be closed.
   */
  volatile boolean isClosed;

  private final Store store;
  private final ChunkPipeline pipeline;
  private final Leases leases;
  private final Revalidator revalidator;
  private final DeferredSyncs deferredSyncs;
  private final Journal journal;
  private final Events events;
  private final Forker forker;

  /** Hears that a file has no more handles. It is called under the file's write lock. */
  private final FsConsumer<FileNode> onLastClose;

  private final Set<OpenFile> all = ConcurrentHashMap.newKeySet();
  private final DelayedTask writeOut =
      new DelayedTask("coffer-write-out", WRITE_OUT_DELAY, this::writeOut);

  public OpenFiles(
      Store store,
      ChunkPipeline pipeline,
      Leases leases,
      Revalidator revalidator,
      DeferredSyncs deferredSyncs,
      Journal journal,
      Events events,
      Forker forker,
      FsConsumer<FileNode> onLastClose) {
    this.onLastClose = onLastClose;
    this.store = store;
    this.pipeline = pipeline;
    this.leases = leases;
    this.revalidator = revalidator;
    this.deferredSyncs = deferredSyncs;
    this.journal = journal;
    this.events = events;
    this.forker = forker;
  }

  /**
   * Takes a file that has just been made.
   *
   * @param skipsFirstCheck whether a write that follows at once needs no look at the file first.
   *     The look after the write still notices if the file was replaced or removed.
   */
  public Handle openNew(FileNode node, StoredContent content, boolean skipsFirstCheck)
      throws FsException {
    return node.withWriteLock(
        () -> {
          OpenFile file = register(node, content, true);
          file.newEntry = true;
          if (skipsFirstCheck) {
            file.uncheckedExpiry = leases.expiryAfter(FROM_CREATE_TO_WRITE);
          }
          return newHandle(file, true);
        });
  }

  public Handle open(FileNode node, Access access) throws FsException {
    if (node.incomplete) {
      throw node.incompleteError();
    }
    boolean writing = access != Access.READ;
    return node.withWriteLock(
        () -> {
          OpenFile file = OpenFile.of(node);
          if (file == null) {
            file = register(node, openContent(node, access), writing);
          } else if (writing && !file.writable) {
            file.content().switchTo(openStored(node, true));
            file.writable = true;
          } else if (!revalidator.revalidate(node) && node.state == State.OUTDATED) {
            throw new FsException(Errno.ESTALE);
          }
          if (access == Access.WRITE) {
            file.content().prepareToWrite();
          }
          Handle handle = newHandle(file, writing);
          if (access == Access.TRUNCATE) {
            try {
              handle.truncate(0);
            } catch (FsException e) {
              handle.release();
              throw e;
            }
          }
          return handle;
        });
  }

  private StoredContent openContent(FileNode node, Access access) throws FsException {
    StoreFile stored = openStored(node, access != Access.READ);
    try {
      return StoredContent.open(pipeline, node.storedPath(), stored);
    } catch (IllegalStateException locked) {
      // The file has hung in the storage until after the keys were wiped.
      stored.close();
      throw new FsException(Errno.EBADF, "The vault is locked", locked);
    } catch (FsException e) {
      try {
        if (access != Access.TRUNCATE || !StoredContent.isDamage(e)) {
          throw events.failed(node, e);
        }
        return replaceDamagedContent(node, stored);
      } catch (FsException failure) {
        Cleanup.undoAfter(failure, stored::close);
        throw failure;
      }
    }
  }

  private StoredContent replaceDamagedContent(FileNode node, StoreFile stored) throws FsException {
    FileCipher key = pipeline.cipher.newFile();
    StoredContent fresh =
        journal.create(
            node.storedPath(),
            key.header(),
            () -> {
              stored.truncate(0);
              return StoredContent.start(pipeline, node.storedPath(), stored, key);
            });
    revalidator.acceptOwnChange(node, 0);
    return fresh;
  }

  FsException failed(FileNode node, FsException failure) {
    return events.failed(node, failure);
  }

  /**
   * Opens again if the file key has changed meanwhile, as the descriptor may be of a replaced file.
   */
  private StoreFile openStored(FileNode node, boolean writing) throws FsException {
    for (int attempt = 1; ; attempt++) {
      Stat before = node.snapshot.stat();
      StoreFile stored = openAndCheck(node, writing);
      // Where the key changes at every look, the next look compares the descriptor with the path.
      if (Revalidator.sameObject(before, node.snapshot.stat()) || attempt == MAX_OPEN_ATTEMPTS) {
        return stored;
      }
      stored.close();
    }
  }

  private StoreFile openAndCheck(FileNode node, boolean writing) throws FsException {
    if (!revalidator.revalidateIfExpired(node)) {
      throw new FsException(Errno.ESTALE);
    }
    StoreFile stored;
    try {
      OpenFile open = OpenFile.of(node);
      stored =
          open != null && open.writable
              ? TemporaryChmod.open(store, node.storedPath(), writing)
              : store.open(node.storedPath(), writing);
    } catch (FsException e) {
      throw revalidator.revalidate(node) ? e : new FsException(Errno.ESTALE);
    }
    try {
      if (!revalidator.revalidate(node)) {
        throw new FsException(Errno.ESTALE);
      }
      return stored;
    } catch (FsException e) {
      Cleanup.undoAfter(e, stored::close);
      throw e;
    }
  }

  private OpenFile register(FileNode node, StoredContent content, boolean writable) {
    OpenFile file =
        new OpenFile(store, pipeline, leases, revalidator, journal, forker, node, content);
    file.writable = writable;
    node.openFile = file;
    all.add(file);
    return file;
  }

  private Handle newHandle(OpenFile file, boolean writable) {
    activity.note();
    file.handles++;
    return new FileHandle(this, file, writable);
  }

  /**
   * Schedules the write-out of a file that has changed. The caller holds the node's write lock, as
   * for the other methods that take one file.
   */
  void written(OpenFile file) {
    if (file.isDirty()) {
      writeOut.request();
    }
  }

  /** Truncating sets the mtime even if the size stays. */
  void truncate(OpenFile file, long size) throws FsException {
    boolean sameSize = size == file.content().size();
    file.truncate(size);
    FileNode node = file.node;
    if (sameSize && !file.isDirty() && revalidator.revalidate(node)) {
      // Only its owner may set a file's times.
      Cleanup.ignoring(() -> store.setTimes(node.storedPath(), Times.modifiedNow()), Errno.EPERM);
      revalidator.acceptOwnChange(node, size);
    }
  }

  public void flush(FileNode node) throws FsException {
    OpenFile file = OpenFile.of(node);
    if (file != null) {
      file.flush();
    }
  }

  /**
   * Reopens a file before its times are set. On Windows and SMB, closing a descriptor that was
   * written to would set the mtime again.
   */
  public void reopenToFixTimes(FileNode node) throws FsException {
    OpenFile file = OpenFile.of(node);
    if (file != null && file.writable && store.openFileRules().isLikeWindows()) {
      file.content().switchTo(openStored(node, true));
    }
  }

  void sync(OpenFile file) throws FsException {
    file.flush();
    file.content().useLatestOpening();
    file.content().sync();
    file.needsSync = false;
    if (file.node.isLive()) {
      journal.wasSynced(file.node.storedPath(), file.content().header());
      deferredSyncs.syncWithAncestors(file.node);
      if (file.newEntry) {
        store.sync(file.node.entry().folder());
        file.newEntry = false;
      }
    }
  }

  /**
   * Stores a file's data for a program's {@code close}. A file that was emptied and written anew is
   * synced too: its old version is gone, and a power loss would otherwise leave neither.
   */
  void flushAtClose(OpenFile file) throws FsException {
    file.flush();
    if (file.node.wasEmptied && file.needsSync && file.size() > 0 && !file.node.isGone()) {
      sync(file);
    }
  }

  /**
   * Closes a file that has no handles. If it has unstored data and no program was told of the
   * failure, it stays open for a later retry.
   */
  void closeIfUnused(OpenFile file) throws FsException {
    if (file.handles > 0 || file.node.openFile != file) {
      return;
    }
    if (file.isDirty() && !file.lossReported && !file.node.isGone()) {
      writeOut.request();
    } else {
      discard(file);
    }
  }

  private void discard(OpenFile file) throws FsException {
    file.node.openFile = null;
    all.remove(file);
    if (file.size() > 0 && !file.needsSync) {
      file.node.wasEmptied = false;
    }
    if (file.writable && file.node.isLive()) {
      journal.wasClosed(file.node.storedPath());
    }
    // The lock would look for this file under the name that it has lost.
    boolean mustSync = file.node.hasLostAName && file.needsSync && !file.node.isGone();
    try {
      Cleanup.runAll(List.of(mustSync ? file.content()::sync : () -> {}, file::close));
    } finally {
      file.node.markJustClosed();
      Cleanup.bestEffort(() -> onLastClose.accept(file.node));
    }
  }

  /**
   * Gives each file a thread, so that one that hangs in the storage does not hold up the others.
   */
  private void writeOut() {
    for (OpenFile file : all) {
      if (!file.isDirty() && file.handles > 0) {
        continue;
      }
      if (file.isWritingOut.compareAndSet(false, true)) {
        WRITERS.execute(() -> writeOutQuietly(file));
      } else {
        writeOut.request();
      }
    }
  }

  private void writeOutQuietly(OpenFile file) {
    try {
      lockAndWriteOut(file);
    } catch (FsException e) {
      // The data stays dirty, so the file's next write, sync or close meets the same error.
      Cleanup.LOG.log(Level.DEBUG, "Could not write out yet: " + e.getMessage());
      writeOut.request();
    } catch (RuntimeException e) {
      Cleanup.LOG.log(Level.ERROR, "Could not write out", e);
    } finally {
      file.isWritingOut.set(false);
    }
  }

  private void lockAndWriteOut(OpenFile file) throws FsException {
    try (var unused = file.node.lockToChange()) {
      if (file.handles > 0 || !file.node.isGone()) {
        file.flush();
      }
      closeIfUnused(file);
    }
  }

  public void close() throws FsException {
    isClosed = true;
    writeOut.stop();
    // Files that are busy come last, so that a file that hangs keeps no other's data in memory.
    Deque<Cleanup.Step> steps = new ArrayDeque<>();
    for (OpenFile file : all) {
      if (file.node.lock.isWriteLocked() || file.node.lock.getReadLockCount() > 0) {
        steps.addLast(() -> closeUnlessStuck(file));
      } else {
        steps.addFirst(() -> closeUnlessStuck(file));
      }
    }
    Cleanup.runAll(List.copyOf(steps));
  }

  /** A read that waits for a download must not keep the vault from locking. */
  private void closeUnlessStuck(OpenFile file) throws FsException {
    Duration timeout = Duration.ofSeconds(file.isDirty() ? 120 : 1);
    if (!Locks.ifFreeWithin(file.node.lock.writeLock(), timeout, () -> closeForGood(file))
        && file.isDirty()) {
      throw new FsException(
          Errno.EIO, "The storage does not answer (stored as " + file.node.storedPath() + ")");
    }
  }

  private void closeForGood(OpenFile file) throws FsException {
    if (file.node.openFile == file) {
      Cleanup.Step save = file.node.isGone() ? () -> {} : file::flush;
      Cleanup.runAll(List.of(save, () -> discard(file)));
    }
  }
}
