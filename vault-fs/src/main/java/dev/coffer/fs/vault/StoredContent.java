package dev.coffer.fs.vault;

import dev.coffer.crypto.AuthenticationException;
import dev.coffer.crypto.FileCipher;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.StoredBytes;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A file as it stands in the store: a header and whole chunks, with nothing buffered. It owns its
 * stored file. Reads may run together; anything else must run alone.
 */
final class StoredContent implements AutoCloseable {
  private final ChunkPipeline pipeline;
  private final Geometry geometry;
  private final String label;
  private final FileCipher key;
  private StoreFile file;
  private long size;

  private StoredContent(ChunkPipeline pipeline, String label, StoreFile file, FileCipher key) {
    this.pipeline = pipeline;
    this.geometry = pipeline.geometry;
    this.label = label;
    this.file = file;
    this.key = key;
  }

  /** Gives an empty stored file its header. On failure the caller still owns {@code file}. */
  static StoredContent start(ChunkPipeline pipeline, String label, StoreFile file)
      throws FsException {
    return start(pipeline, label, file, pipeline.cipher.newFile());
  }

  static StoredContent start(ChunkPipeline pipeline, String label, StoreFile file, FileCipher key)
      throws FsException {
    byte[] header = key.header();
    file.write(0, header, header.length);
    return new StoredContent(pipeline, label, file, key);
  }

  /** Authenticates the header. On failure the caller still owns {@code file}. */
  static StoredContent open(ChunkPipeline pipeline, String label, StoreFile file)
      throws FsException {
    try {
      FileCipher key = openHeader(pipeline, file);
      StoredContent content = new StoredContent(pipeline, label, file, key);
      content.size = content.measure();
      return content;
    } catch (AuthenticationException e) {
      throw damage(label, e);
    }
  }

  static FileCipher openHeader(ChunkPipeline pipeline, StoredBytes file)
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
        return clearSize + 1; // As for any other damaged tail.
      }
    }
    return clearSize;
  }

  private static FsException damage(String label, AuthenticationException cause) {
    return new FsException(
        Errno.EIO, "Damaged: " + cause.getMessage() + " (stored as " + label + ")", cause);
  }

  static boolean isDamage(FsException e) {
    return e.getCause() instanceof AuthenticationException;
  }

  long size() {
    return size;
  }

  /** Tells whether the stored file still begins with the header that it had when opened. */
  boolean hasSameHeader() throws FsException {
    byte[] header = key.header();
    if (Arrays.equals(header, file.readUpTo(0, header.length))) {
      return true;
    }
    try (FileCipher found = openHeader(pipeline, file)) {
      return Arrays.equals(header, found.header());
    } catch (AuthenticationException e) {
      return false;
    }
  }

  /** Returns what the stored file holds now, to read from. Only this object is to be closed. */
  StoredContent reread() throws FsException {
    return open(pipeline, label, file);
  }

  /** Closes the stored file until {@link #switchTo}. */
  void pause() throws FsException {
    file.close();
  }

  /** Goes on with another opening of the same stored file. */
  void switchTo(StoreFile reopened) throws FsException {
    StoreFile old = file;
    file = reopened;
    old.close();
  }

  /** Passes the chunks from {@code first} up to, but without, {@code end} to {@code sink}. */
  void read(long first, long end, ChunkPipeline.Sink sink) throws FsException {
    try {
      for (long index = first; index < end; index += pipeline.runLength) {
        pipeline.read(
            file, key, size, index, (int) Math.min(pipeline.runLength, end - index), sink);
      }
    } catch (AuthenticationException e) {
      throw damage(label, e);
    }
  }

  /** Returns a chunk in an array of full chunk size, with zeros wherever nothing is stored. */
  byte[] readChunk(long index) throws FsException {
    byte[] chunk = pipeline.chunks.take();
    Spares.clearFrom(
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
  void write(long first, List<byte[]> chunks, long fileSize) throws FsException {
    long end = Math.min(fileSize, (first + chunks.size()) * geometry.chunk());
    pipeline.write(file, key, fileSize, first, chunks);
    size = Math.max(size, end);
  }

  /** Encrypts a run of full chunks. It may run beside anything but {@link #close}. */
  void sealWholeRun(long first, List<byte[]> chunks, byte[] sealed) {
    pipeline.seal(key, (first + chunks.size()) * geometry.chunk(), first, chunks, sealed);
  }

  /** As {@link #write}, for what {@link #sealWholeRun} has made. */
  void writeWholeRun(long first, byte[] sealed) throws FsException {
    file.write(geometry.offsetOf(first), sealed, sealed.length);
    size = Math.max(size, (first + pipeline.runLength) * geometry.chunk());
  }

  /** As {@link #sealWholeRun}, for one chunk. Returns the ciphertext's length. */
  int sealWholeChunk(long index, byte[] chunk, byte[] sealed, int at) {
    return key.encryptChunk(index, chunk, 0, chunk.length, sealed, at);
  }

  /** Replaces a full chunk by what {@link #sealWholeChunk} has made. */
  void overwriteWholeChunk(long index, byte[] sealed, int at) throws FsException {
    byte[] image = pipeline.images.take();
    try {
      System.arraycopy(sealed, at, image, 0, image.length);
      file.write(geometry.offsetOf(index), image, image.length);
    } finally {
      pipeline.images.giveBack(image);
    }
  }

  byte[] header() {
    return key.header();
  }

  /** Returns a chunk's ciphertext, unchecked. */
  byte[] readSealed(long index) throws FsException {
    int clear = geometry.lengthOf(index, size);
    byte[] sealed =
        clear == geometry.chunk() ? pipeline.images.take() : new byte[clear + geometry.overhead()];
    int length = file.read(geometry.offsetOf(index), sealed, sealed.length);
    return length == sealed.length ? sealed : Arrays.copyOf(sealed, length);
  }

  /** Takes what {@link #readSealed} has returned, once nobody needs it. */
  void recycle(Collection<byte[]> images) {
    images.forEach(pipeline.images::giveBack);
  }

  /** Takes back a failed write. Cutting comes first, since that makes room on a full disk. */
  void restore(Map<Long, byte[]> images) throws FsException {
    file.truncate(geometry.storedSize(size));
    for (Map.Entry<Long, byte[]> image : images.entrySet()) {
      file.write(geometry.offsetOf(image.getKey()), image.getValue(), image.getValue().length);
    }
  }

  /**
   * Makes the file shorter.
   *
   * @param tail the chunk that {@code newSize} falls into; unused on a chunk boundary
   */
  void cut(long newSize, byte[] tail) throws FsException {
    if (newSize % geometry.chunk() != 0) {
      pipeline.write(file, key, newSize, newSize / geometry.chunk(), List.of(tail));
    }
    file.truncate(geometry.storedSize(newSize));
    size = newSize;
  }

  boolean isUnfinished() {
    return file.isUnfinished();
  }

  void finish() throws FsException {
    file.finish();
  }

  void sync() throws FsException {
    file.sync();
  }

  @Override
  public void close() throws FsException {
    key.close();
    file.close();
  }
}
