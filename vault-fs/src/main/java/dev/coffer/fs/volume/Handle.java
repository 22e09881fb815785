package dev.coffer.fs.volume;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;

/**
 * One opening of a file. It is thread-safe, and keeps working when the file is renamed, replaced or
 * removed. Once it or its volume is closed, every call but {@code close} fails with {@code EBADF}.
 *
 * <p>Writes are buffered. Data that could not be stored is kept, and {@code write}, {@code flush},
 * {@code sync} and {@code close} fail for as long as it still cannot be. A handle that can only
 * read keeps the default of each change, which fails with {@code EBADF}.
 */
public interface Handle extends AutoCloseable {
  Node node();

  long size() throws FsException;

  /**
   * Fills {@code into}, or as much of it as the file has bytes for. If any chunk in that range is
   * damaged, the call fails with {@code EIO} and the buffer's position stays.
   *
   * @return the number of bytes read; 0 at or past the end
   */
  int read(long position, ByteBuffer into) throws FsException;

  /** Writes all of {@code from}. A gap before {@code position} reads as zeros. */
  default void write(long position, ByteBuffer from) throws FsException {
    throw new FsException(Errno.EBADF);
  }

  /** Writes all of {@code from} at the end, in one step, and returns the new size. */
  default long append(ByteBuffer from) throws FsException {
    throw new FsException(Errno.EBADF);
  }

  /** Cuts the file, or extends it with zeros. */
  default void truncate(long size) throws FsException {
    throw new FsException(Errno.EBADF);
  }

  /**
   * Extends the file with stored zeros to cover a range. With {@code keepsSize} it only fails if
   * there is no room for that now.
   */
  default void allocate(long position, long length, boolean keepsSize) throws FsException {
    throw new FsException(Errno.EBADF);
  }

  /** Fills a range with zeros. Unless {@code keepsSize} is set, that may extend the file. */
  default void zero(long position, long length, boolean keepsSize) throws FsException {
    throw new FsException(Errno.EBADF);
  }

  /** Hands buffered data to the storage, so that it survives a kill. It syncs nothing. */
  default void store() throws FsException {}

  /**
   * Hands buffered data to the storage, as a close does. A file that was emptied is also synced.
   */
  void flush() throws FsException;

  /** Makes the file, and the directories made for it, survive a power loss. */
  void sync() throws FsException;

  /** Flushes and closes. The handle is closed even if this fails. */
  @Override
  void close() throws FsException;

  /**
   * Closes for a caller who cannot pass an error on. Data that cannot be stored, and whose loss no
   * {@code flush} has reported, stays with the volume, which retries and reports it at its close.
   */
  void release();
}
