package dev.coffer.fs.open;

import dev.coffer.fs.content.ArrayPool;
import dev.coffer.fs.content.ChunkPipeline;
import dev.coffer.fs.content.DirtyChunks;
import dev.coffer.fs.content.Geometry;
import dev.coffer.fs.content.ScatteredChunks;
import dev.coffer.fs.content.StoredContent;
import dev.coffer.fs.content.Undo;
import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.OpenState;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The content of one open file, which all of its handles share: the stored chunks, and over them
 * the <em>dirty</em> chunks that are not stored yet. Reads need the node's read lock, and all else
 * its write lock.
 *
 * <p>A write goes through {@link #write}, which fills dirty chunks, and later through {@link
 * #store}, which revalidates the file, records the old chunks in the journal, and then encrypts and
 * stores the new ones.
 *
 * <p>Every chunk past the stored end is dirty, and so is a short last chunk once the file has grown
 * beyond it. Storing the dirty chunks in order therefore never leaves a gap.
 */
public final class OpenFile implements OpenState {
  private static final int FLUSH_BYTES = 1024 * 1024;

  /**
   * The buffer holds at least this many chunks. With fewer, large chunks would be stored half
   * filled, and none would be encrypted ahead.
   */
  private static final int LEAST_FLUSH_CHUNKS = 6;

  /** Overwrites wait longer: each batch costs a sync of the journal, and chunks get hit again. */
  private static final int OVERWRITE_FLUSH_BYTES = 4 * FLUSH_BYTES;

  /** 512 TiB. A size beyond it is {@code EFBIG}, and one that only lacks room is {@code ENOSPC}. */
  private static final long MAX_SIZE = 1L << 49;

  final FileNode node;

  /** The number of open handles. */
  int handles;

  /** Whether the stored file is open for writing. */
  boolean writable;

  /** Whether the file was made by this opening, and its entry has not been synced since. */
  boolean newEntry;

  /** Until then, the first change of a new file is made without a look at the stored file. */
  long uncheckedExpiry = Leases.EXPIRED;

  /** Whether a program has been told that the dirty chunks cannot be stored. */
  boolean lossReported;

  /** Whether anything was stored since the last sync. */
  boolean needsSync;

  /** Set while a timer's thread is storing this file's data. */
  final AtomicBoolean isWritingOut = new AtomicBoolean();

  private final Store store;
  private final ChunkPipeline pipeline;
  private final Leases leases;
  private final Revalidator revalidator;
  private final Journal journal;
  private final Forker forker;
  private final Geometry geometry;
  private final DirtyChunks dirty;
  private StoredContent content;
  private volatile long size;
  private boolean failing;
  private volatile int changes;
  private volatile @Nullable CleanChunk lastRead;

  /** Saves small reads from decrypting the same chunk again and again. */
  @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
  private record CleanChunk(long index, int version, byte[] bytes) {}

  OpenFile(
      Store store,
      ChunkPipeline pipeline,
      Leases leases,
      Revalidator revalidator,
      Journal journal,
      Forker forker,
      FileNode node,
      StoredContent content) {
    this.store = store;
    this.pipeline = pipeline;
    this.leases = leases;
    this.revalidator = revalidator;
    this.journal = journal;
    this.forker = forker;
    this.geometry = pipeline.geometry;
    this.dirty = new DirtyChunks(pipeline);
    this.node = node;
    this.content = content;
    this.size = content.size();
  }

  /** Returns null unless the file is open. */
  public static @Nullable OpenFile of(FileNode node) {
    return (OpenFile) node.openFile;
  }

  @Override
  public boolean isWritable() {
    return writable;
  }

  @Override
  public StoredContent content() {
    return content;
  }

  public long size() {
    return size;
  }

  /** Returns a number that changes with the content, and when the file is closed. */
  long version() {
    return ((long) changes << Integer.SIZE) + node.contentVersion();
  }

  ReadAhead newReadAhead() {
    return new ReadAhead(this, pipeline, leases);
  }

  public boolean isDirty() {
    return !dirty.isEmpty();
  }

  @Override
  public Collection<Long> dirtyIndices() {
    return dirty.indicesBefore(Long.MAX_VALUE);
  }

  /** Fails once the calling thread is interrupted. It is for work that may take minutes. */
  static void stopIfInterrupted() throws FsException {
    if (Thread.currentThread().isInterrupted()) {
      throw new FsException(Errno.EINTR);
    }
  }

  int read(long position, ByteBuffer into) throws FsException {
    int length = (int) Math.max(0, Math.min(into.remaining(), size - position));
    if (length == 0) {
      return 0;
    }
    long end = position + length;
    ChunkPipeline.Sink copy =
        (index, chunk, unused) -> {
          long start = index * geometry.chunk();
          long from = Math.max(position, start);
          int count = (int) (Math.min(end, start + geometry.chunk()) - from);
          into.put(into.position() + (int) (from - position), chunk, (int) (from - start), count);
        };
    int version = node.contentVersion();
    long endChunk = geometry.chunksIn(end);
    for (long index = position / geometry.chunk(); index < endChunk; ) {
      byte[] known = inMemory(index);
      if (known != null) {
        copy.accept(index++, known, known.length);
        continue;
      }
      long runEnd = Math.min(endChunk, dirty.nextFrom(index));
      content.read(
          index,
          runEnd,
          (i, chunk, chunkLength) -> {
            copy.accept(i, chunk, chunkLength);
            if (i * geometry.chunk() + chunkLength > end || length < chunkLength) {
              lastRead = new CleanChunk(i, version, Arrays.copyOf(chunk, chunkLength));
            }
          });
      index = runEnd;
    }
    into.position(into.position() + length);
    return length;
  }

  private byte @Nullable [] inMemory(long index) {
    byte[] chunk = dirty.get(index);
    CleanChunk clean = lastRead;
    if (chunk == null && clean != null && clean.index == index) {
      return clean.version == node.contentVersion() ? clean.bytes : null;
    }
    return chunk;
  }

  void write(long position, ByteBuffer from) throws FsException {
    if (!from.hasRemaining()) {
      return;
    }
    if (position > MAX_SIZE - from.remaining()) {
      throw new FsException(Errno.EFBIG);
    }
    prepareChange();
    if (failing) {
      flush(); // Take no more data while earlier data cannot be stored.
    }
    if (position > size) {
      extend(position);
    }
    int limit = from.limit();
    for (long at = position; from.hasRemaining(); ) {
      storeIfBufferIsFull();
      int offset = (int) (at % geometry.chunk());
      int count = Math.min(limit - from.position(), geometry.chunk() - offset);
      long index = at / geometry.chunk();
      boolean replacesAll = offset == 0 && (count == geometry.chunk() || at + count >= size);
      from.get(dirtyChunk(index, replacesAll ? count : 0), offset, count);
      at += count;
      size = Math.max(size, at);
      if (offset + count == geometry.chunk()) {
        dirty.wasFilled(index, content);
      }
    }
  }

  void truncate(long newSize) throws FsException {
    if (newSize > MAX_SIZE) {
      throw new FsException(Errno.EFBIG);
    }
    prepareChange();
    if (newSize > size) {
      extend(newSize);
    } else {
      shrink(newSize);
    }
  }

  /** Adds zeros. The format has no holes, so they take real room; a failure gives it back. */
  private void extend(long newSize) throws FsException {
    long oldSize = size;
    if (newSize - oldSize > FLUSH_BYTES) {
      requireRoomFor(newSize);
    }
    try {
      while (size < newSize) {
        if (size - oldSize > FLUSH_BYTES) {
          stopIfInterrupted();
        }
        storeIfBufferIsFull();
        long index = size / geometry.chunk();
        dirtyChunk(index, 0);
        size = Math.min(newSize, (index + 1) * geometry.chunk());
        if (size % geometry.chunk() == 0) {
          dirty.wasFilled(index, content);
        }
      }
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> shrink(oldSize));
      throw e;
    }
  }

  void requireRoomFor(long newSize) throws FsException {
    if (newSize > MAX_SIZE) {
      throw new FsException(Errno.EFBIG);
    }
    Space space = store.space();
    long needed = geometry.storedSize(newSize);
    // Some network file systems report no size at all.
    if (space.total() > 0 && needed - geometry.storedSize(content.size()) > space.free()) {
      throw new FsException(Errno.ENOSPC);
    }
  }

  private void shrink(long newSize) throws FsException {
    if (newSize == size) {
      return;
    }
    long last = newSize / geometry.chunk();
    int kept = (int) (newSize % geometry.chunk());
    byte[] tail = kept == 0 ? new byte[0] : dirtyChunk(last, 0);
    boolean cutsStored = newSize < content.size();
    if (cutsStored) {
      if (newSize == 0 && !newEntry) {
        node.wasEmptied = true;
      }
      changeStored(() -> cutStored(newSize, tail));
    }
    ArrayPool.clearFrom(kept, tail);
    dirty.drop(cutsStored ? last : geometry.chunksIn(newSize), Long.MAX_VALUE);
    lastRead = null;
    size = newSize;
  }

  private void cutStored(long newSize, byte[] tail) throws FsException {
    long last = newSize / geometry.chunk();
    Undo undo = new Undo(content, tail.length == 0 ? List.of() : List.of(last));
    try (var unused = record(undo, /* grows= */ false)) {
      try {
        content.truncate(newSize, tail);
      } catch (FsException e) {
        throw undo.rollBack(last, last + 1, e);
      }
    }
    journal.wasCut(node.storedPath(), newSize);
  }

  /**
   * Returns a dirty chunk for the caller to change.
   *
   * @param replaced if not 0, the caller overwrites all of the chunk's content with this many
   *     bytes, so the old content is not read
   */
  private byte[] dirtyChunk(long index, int replaced) throws FsException {
    byte[] chunk = dirty.getToChange(index);
    if (chunk == null) {
      byte[] known = replaced > 0 ? null : inMemory(index);
      if (replaced > 0) {
        content.prepareToReplace(index);
        chunk = pipeline.chunks.take();
        ArrayPool.clearFrom(replaced, chunk);
      } else {
        chunk = known != null ? Arrays.copyOf(known, geometry.chunk()) : content.readChunk(index);
      }
      dirty.put(index, chunk);
      lastRead = null;
    }
    return chunk;
  }

  /**
   * Stores the dirty chunks once there are too many. A short last chunk stays dirty, since the next
   * write will probably add to it.
   */
  private void storeIfBufferIsFull() throws FsException {
    int limit = size > content.size() ? FLUSH_BYTES : OVERWRITE_FLUSH_BYTES;
    if (dirty.count() >= Math.max(LEAST_FLUSH_CHUNKS, limit / geometry.chunk())
        || pipeline.isOverBudget()) {
      store(size / geometry.chunk());
    }
  }

  public void flush() throws FsException {
    store(Long.MAX_VALUE);
    if (content.isUnfinished()) {
      changeStored(() -> content.finish());
    }
  }

  /** Stores the dirty chunks before {@code end}, in file order. Those that fail stay dirty. */
  private void store(long end) throws FsException {
    if (dirty.nextFrom(0) < end) {
      failing = true;
      changeStored(() -> storeJournalled(end));
      if (dirty.isEmpty() && node.isLive()) {
        journal.wasStoredAfterAll(node.storedPath());
      }
    }
    failing = false;
  }

  private void storeJournalled(long end) throws FsException {
    long fullStoredChunks = Math.min(size, content.size()) / geometry.chunk();
    // Other threads start to encrypt, while this one reads and records what is to be overwritten.
    try (ScatteredChunks scattered =
        dirty.encryptScattered(Math.min(end, fullStoredChunks), content)) {
      Undo undo =
          new Undo(content, dirty.indicesBefore(Math.min(end, geometry.chunksIn(content.size()))));
      try (var unused = record(undo, /* grows= */ size > content.size())) {
        for (long first = dirty.nextFrom(0); first < end; first = dirty.nextFrom(first)) {
          List<byte[]> run = dirty.run(first, end);
          try {
            if (!scattered.write(first)) {
              dirty.write(first, run, content, size);
            }
          } catch (FsException e) {
            throw undo.rollBack(first, first + run.size(), e);
          }
          dirty.drop(first, first + run.size());
        }
      }
      // After a failure the journal may still need the old chunks, so they are not recycled then.
      content.recycle(undo.images.values());
    }
  }

  /** A removed file needs no record, and nor does a cut between two chunks, which is one step. */
  private Locks.Held record(Undo undo, boolean grows) throws FsException {
    boolean needsRecord = node.isLive() && (grows || !undo.images.isEmpty());
    return needsRecord ? journal.beginChange(node.storedPath(), undo, grows) : () -> {};
  }

  private void prepareChange() throws FsException {
    lossReported = false;
    noteChange();
    revalidator.revalidateIfExpired(node);
    forkIfOutdated();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The write lock is held.
  private void noteChange() {
    changes++;
  }

  private void changeStored(Cleanup.Step change) throws FsException {
    if (!leases.holds(uncheckedExpiry)) {
      revalidator.revalidate(node);
    }
    uncheckedExpiry = Leases.EXPIRED;
    forkIfOutdated();
    content.useLatestOpening();
    needsSync = true;
    try {
      change.run();
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> revalidator.acceptOwnChange(node, content.size()));
      throw e;
    }
    revalidator.acceptOwnChange(node, content.size(), /* wasJustWritten= */ true);
    forkIfOutdated();
  }

  /**
   * Moves to a conflict copy if somebody else has changed or removed the file. Writing on would
   * damage their version, or go to a file without a name.
   */
  private void forkIfOutdated() throws FsException {
    if (node.state == State.OUTDATED) {
      StoredContent old = content;
      dirty.forgetCiphertext();
      noteChange();
      content = forker.moveToCopy(node, old, dirtyIndices());
      node.shownInode = node.snapshot.stat().inode();
      lastRead = null;
      newEntry = true;
      Cleanup.bestEffort(old::close);
    }
  }

  /** Gives up whatever is still dirty. */
  void close() throws FsException {
    noteChange();
    dirty.drop(0, Long.MAX_VALUE);
    lastRead = null;
    content.close();
  }
}
