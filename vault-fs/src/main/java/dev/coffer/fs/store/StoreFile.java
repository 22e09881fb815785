package dev.coffer.fs.store;

/**
 * An open stored file. Threads may share it, and an interrupt of one never closes it. It keeps
 * working after its path is renamed or removed.
 */
public interface StoreFile extends StoredBytes, AutoCloseable {

  /** Writes all of the bytes or fails. After a failure, any first part of them may be stored. */
  void write(long position, byte[] from, int length) throws FsException;

  /**
   * Tells that no more is to be written for now. A layer may put off until then, or until {@link
   * #close}, what would be wasted after every write. The file's mtime may change.
   */
  default void finish() throws FsException {}

  /** Tells, without a storage call, whether {@link #finish} has anything to do. */
  default boolean isUnfinished() {
    return false;
  }

  /** Cuts the file to {@code size}. It never makes a file longer. */
  void truncate(long size) throws FsException;

  /** Returns once all that was written would survive a power loss. */
  void sync() throws FsException;

  @Override
  void close() throws FsException;
}
