package dev.coffer.fs.content;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.crypto.AuthenticationException;
import dev.coffer.crypto.FileCipher;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.StoredBytes;
import dev.coffer.fs.support.Cleanup;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored part of an open file: its header and its chunks, with nothing buffered. This object
 * closes the stored file. Reads may run concurrently; every other call needs the file's write lock.
 */
public final class StoredContent implements AutoCloseable {
  private final ChunkPipeline pipeline;
  private final Geometry geometry;
  private final String storedPath;
  private final FileCipher key;
  private final KnownVersion known;
  private StoreFile file;
  private long size;

  /**
   * A newer opening of the file's path, which takes the place of {@link #file} at the next change.
   */
  private volatile @Nullable StoreFile reopened;

  private boolean wasWritten;

  /** Whether this opening has written the header, and has not synced it. */
  private boolean isNew;

  /** While this is set, the stored size may be anything that the failed write has left. */
  private boolean hasFailedWrite;

  private StoredContent(ChunkPipeline pipeline, String storedPath, StoreFile file, FileCipher key) {
    this.pipeline = pipeline;
    this.geometry = pipeline.geometry;
    this.storedPath = storedPath;
    this.file = file;
    this.key = key;
    this.known = new KnownVersion(geometry);
  }

  /** Gives an empty stored file its header. On failure the caller still owns {@code file}. */
  public static StoredContent start(ChunkPipeline pipeline, String storedPath, StoreFile file)
      throws FsException {
    return start(pipeline, storedPath, file, pipeline.cipher.newFile());
  }

  public static StoredContent start(
      ChunkPipeline pipeline, String storedPath, StoreFile file, FileCipher key)
      throws FsException {
    byte[] header = key.header();
    file.write(0, header, header.length);
    StoredContent content = new StoredContent(pipeline, storedPath, file, key);
    content.wasWritten = true;
    content.isNew = true;
    return content;
  }

  /** Authenticates the header. On failure the caller still owns {@code file}. */
  public static StoredContent open(ChunkPipeline pipeline, String storedPath, StoreFile file)
      throws FsException {
    try {
      FileCipher key = openHeader(pipeline, file);
      StoredContent content = new StoredContent(pipeline, storedPath, file, key);
      content.size = content.measure();
      return content;
    } catch (AuthenticationException e) {
      throw damage(storedPath, e);
    }
  }

  public static FileCipher openHeader(ChunkPipeline pipeline, StoredBytes file)
      throws FsException, AuthenticationException {
    ChunkPipeline.Reading<FileCipher> reading =
        source -> pipeline.cipher.openFile(source.readUpTo(0, pipeline.geometry.header()));
    try {
      return reading.from(file);
    } catch (AuthenticationException e) {
      return ChunkPipeline.fromReplicas(file, e, reading);
    }
  }

  private long measure() throws FsException {
    long storedSize = file.size();
    long clearSize = geometry.clearSize(storedSize);
    if (geometry.endsInEmptyChunk(storedSize)) {
      long index = clearSize / geometry.chunk();
      byte[] tail = new byte[geometry.overhead()];
      int length = file.read(geometry.offsetOf(index), tail, tail.length);
      try {
        key.decryptChunk(index, tail, 0, length, new byte[0], 0);
      } catch (AuthenticationException e) {
        return clearSize + 1; // One more byte makes a read of the end fail.
      }
    }
    return clearSize;
  }

  private static FsException damage(String storedPath, AuthenticationException cause) {
    return new FsException(
        Errno.EIO, "Damaged: " + cause.getMessage() + " (stored as " + storedPath + ")", cause);
  }

  public static boolean isDamage(FsException e) {
    return e.getCause() instanceof AuthenticationException;
  }

  public static void rethrowUnlessDamage(FsException e) throws FsException {
    if (!isDamage(e)) {
      throw e;
    }
  }

  public long size() {
    return size;
  }

  /** See {@link KnownVersion#prepareToWrite}. What cannot be read now stays unknown. */
  public void prepareToWrite() {
    try {
      known.prepareToWrite(file, size);
    } catch (FsException e) {
      Cleanup.LOG.log(Level.DEBUG, e.getMessage());
    }
  }

  /** Notes the version of a chunk that is about to be replaced without being read. */
  public void prepareToReplace(long index) throws FsException {
    if (index < geometry.chunksIn(size)) {
      known.note(file, index);
    }
  }

  /** Notes that the file was just found unchanged, so all that was read is of this version. */
  public void confirmReads() {
    known.unconfirmed.moveTo(known.nonces);
  }

  /** Tells whether this opening's own writes explain a stored size that was not expected. */
  public boolean explainsNewSize() throws FsException {
    return hasFailedWrite || (wasWritten && latest().size() == geometry.storedSize(size));
  }

  /**
   * Tells whether the stored file is still as this opening has seen or left it.
   *
   * @param mustCompare the chunks that must be compared, however large the file is
   */
  public synchronized boolean isUnchanged(Collection<Long> mustCompare) throws FsException {
    return matches(latest(), mustCompare);
  }

  /**
   * Goes on with a new opening of the file's path, if that has the same content. It closes that
   * opening otherwise. The path may have a new inode number, or lead to a sync client's new
   * version.
   *
   * @param wasJustWritten if so, no other file can have the latest chunks, and a sample is proof
   *     enough
   */
  public synchronized boolean adoptIfSame(
      StoreFile other, Collection<Long> mustCompare, boolean wasJustWritten) throws FsException {
    StoreFile spare = other;
    try {
      boolean isSame =
          matches(other, mustCompare)
              && (wasJustWritten || known.haveSameChunks(latest(), other, geometry.chunksIn(size)));
      if (isSame) {
        spare = reopened;
        reopened = other;
      }
      return isSame;
    } finally {
      if (spare != null) {
        spare.close();
      }
    }
  }

  /** Must precede a change or a sync, which might otherwise go to a file that has lost its name. */
  public void useLatestOpening() throws FsException {
    StoreFile latest = reopened;
    if (latest != null) {
      reopened = null;
      switchTo(latest);
    }
  }

  private StoreFile latest() {
    return requireNonNullElse(reopened, file);
  }

  private boolean matches(StoreFile stored, Collection<Long> mustCompare) throws FsException {
    return hasSameHeader(stored) && known.matches(stored, mustCompare);
  }

  private boolean hasSameHeader(StoreFile stored) throws FsException {
    byte[] header = key.header();
    if (Arrays.equals(header, stored.readUpTo(0, header.length))) {
      return true;
    }
    try (FileCipher found = openHeader(pipeline, stored)) {
      return Arrays.equals(header, found.header());
    } catch (AuthenticationException e) {
      return false;
    }
  }

  /** Tells whether the descriptor still leads to this opening's version, as after a replacement. */
  public boolean isIntact(Collection<Long> mustCompare) throws FsException {
    long storedSize = file.size();
    boolean hasSameSize =
        hasFailedWrite
            || (geometry.isPossible(storedSize) && geometry.clearSize(storedSize) == size);
    return hasSameSize && matches(file, mustCompare);
  }

  /**
   * Returns a chunk of this opening's version, after somebody else has changed the file.
   *
   * @return null if the chunk is damaged, or is or may be the other version's
   */
  public byte @Nullable [] readOwnChunk(long index, boolean isIntact) throws FsException {
    byte[] kept = known.kept(index);
    byte[] sealed = kept != null ? kept : readCiphertext(index);
    int nonce = known.nonces.get(index);
    boolean isOurs = nonce == ChunkNonces.UNKNOWN ? isIntact : nonce == ChunkNonces.of(sealed, 0);
    if (!isOurs || sealed.length != geometry.lengthOf(index, size) + geometry.overhead()) {
      return null;
    }
    byte[] clear = new byte[geometry.chunk()];
    try {
      key.decryptChunk(index, sealed, 0, sealed.length, clear, 0);
      return clear;
    } catch (AuthenticationException e) {
      return null;
    }
  }

  /**
   * As {@link #write}, for a chunk whose content is lost. Reading it fails, and a check finds it.
   */
  public void writeUnreadable(long index, long fileSize) throws FsException {
    byte[] zeros = new byte[geometry.lengthOf(index, fileSize) + geometry.overhead()];
    put(index, zeros, zeros.length);
    size = Math.max(size, Math.min(fileSize, (index + 1) * geometry.chunk()));
  }

  /** Stores ciphertext from a chunk's start on. */
  private void put(long first, byte[] sealed, int length) throws FsException {
    known.beforeWrite(first, length);
    wasWritten = true;
    try {
      if (first == 0
          && size == 0
          && isNew
          && length <= geometry.storedChunk() - geometry.header()) {
        putWithHeader(sealed, length);
      } else {
        file.write(geometry.offsetOf(first), sealed, length);
      }
    } catch (FsException e) {
      hasFailedWrite = true;
      throw e;
    }
    hasFailedWrite = false;
    known.afterWrite(first, sealed, length);
  }

  /**
   * Stores a small new file from its first byte on, which writes the same header again. On a FUSE
   * mount, a write that begins inside an uncached page takes one more round trip.
   */
  private void putWithHeader(byte[] sealed, int length) throws FsException {
    byte[] whole = pipeline.images.take();
    try {
      System.arraycopy(key.header(), 0, whole, 0, geometry.header());
      System.arraycopy(sealed, 0, whole, geometry.header(), length);
      file.write(0, whole, geometry.header() + length);
    } finally {
      pipeline.images.giveBack(whole);
    }
  }

  private void encryptAndPut(long first, List<byte[]> chunks, long fileSize) throws FsException {
    byte[] sealed = pipeline.runs.take();
    try {
      put(first, sealed, pipeline.encrypt(key, fileSize, first, chunks, sealed));
    } finally {
      pipeline.runs.giveBack(sealed);
    }
  }

  /** Closes the stored file until {@link #switchTo}. */
  public void pause() throws FsException {
    file.close();
  }

  /** Goes on with another opening of the same stored file. */
  public void switchTo(StoreFile other) throws FsException {
    try (StoreFile old = file;
        StoreFile unused = reopened) {
      file = other;
      reopened = null;
    }
  }

  /** Passes the chunks from {@code first} up to, but without, {@code end} to {@code sink}. */
  public void read(long first, long end, ChunkPipeline.Sink sink) throws FsException {
    try {
      for (long index = first; index < end; index += pipeline.runLength) {
        pipeline.read(
            file,
            key,
            size,
            index,
            (int) Math.min(pipeline.runLength, end - index),
            known.unconfirmed,
            sink);
      }
    } catch (AuthenticationException e) {
      throw damage(storedPath, e);
    }
  }

  /** Returns a chunk in an array of full chunk size, with zeros wherever nothing is stored. */
  public byte[] readChunk(long index) throws FsException {
    byte[] chunk = pipeline.chunks.take();
    ArrayPool.clearFrom(
        Math.max(0, geometry.lengthOf(Math.min(index, geometry.chunksIn(size)), size)), chunk);
    if (index < geometry.chunksIn(size)) {
      read(index, index + 1, (i, clear, length) -> System.arraycopy(clear, 0, chunk, 0, length));
    }
    return chunk;
  }

  /**
   * Writes one run, which must leave no gap after what is stored.
   *
   * @param fileSize the size that the file will have after all of its runs
   */
  public void write(long first, List<byte[]> chunks, long fileSize) throws FsException {
    long end = Math.min(fileSize, (first + chunks.size()) * geometry.chunk());
    encryptAndPut(first, chunks, fileSize);
    size = Math.max(size, end);
  }

  /** Encrypts a run of full chunks. It may run beside anything but {@link #close}. */
  void encryptWholeRun(long first, List<byte[]> chunks, byte[] sealed) {
    pipeline.encrypt(key, (first + chunks.size()) * geometry.chunk(), first, chunks, sealed);
  }

  /** As {@link #write}, for what {@link #encryptWholeRun} has made. */
  void writeWholeRun(long first, byte[] sealed) throws FsException {
    put(first, sealed, sealed.length);
    size = Math.max(size, (first + pipeline.runLength) * geometry.chunk());
  }

  /** As {@link #encryptWholeRun}, for one chunk. Returns the ciphertext's length. */
  int encryptWholeChunk(long index, byte[] chunk, byte[] sealed, int at) {
    return key.encryptChunk(index, chunk, 0, chunk.length, sealed, at);
  }

  /** Replaces a full chunk by what {@link #encryptWholeChunk} has made. */
  void overwriteWholeChunk(long index, byte[] sealed, int at) throws FsException {
    byte[] image = pipeline.images.take();
    try {
      System.arraycopy(sealed, at, image, 0, image.length);
      put(index, image, image.length);
    } finally {
      pipeline.images.giveBack(image);
    }
  }

  public byte[] header() {
    return key.header();
  }

  /** Returns a chunk's ciphertext, unchecked. */
  byte[] readCiphertext(long index) throws FsException {
    int clear = geometry.lengthOf(index, size);
    byte[] sealed =
        clear == geometry.chunk() ? pipeline.images.take() : new byte[clear + geometry.overhead()];
    int length = file.read(geometry.offsetOf(index), sealed, sealed.length);
    return length == sealed.length ? sealed : Arrays.copyOf(sealed, length);
  }

  /** Takes what {@link #readCiphertext} has returned, once nobody needs it. */
  public void recycle(Collection<byte[]> images) {
    images.forEach(pipeline.images::giveBack);
  }

  /** Takes back a failed write. Cutting comes first, since that makes room on a full disk. */
  void restore(Map<Long, byte[]> images) throws FsException {
    file.truncate(geometry.storedSize(size));
    for (Map.Entry<Long, byte[]> image : images.entrySet()) {
      put(image.getKey(), image.getValue(), image.getValue().length);
    }
    hasFailedWrite = false;
  }

  /**
   * Makes the file shorter.
   *
   * @param tail the chunk that {@code newSize} falls into; unused on a chunk boundary
   */
  public void truncate(long newSize, byte[] tail) throws FsException {
    if (newSize % geometry.chunk() != 0) {
      encryptAndPut(newSize / geometry.chunk(), List.of(tail), newSize);
    }
    wasWritten = true;
    file.truncate(geometry.storedSize(newSize));
    known.afterCut(geometry.chunksIn(newSize));
    size = newSize;
  }

  public boolean isUnfinished() {
    return file.isUnfinished();
  }

  public void finish() throws FsException {
    file.finish();
  }

  public void sync() throws FsException {
    isNew = false;
    file.sync();
  }

  @Override
  public void close() throws FsException {
    key.close();
    try (StoreFile unused = reopened) {
      file.close();
    }
  }
}
