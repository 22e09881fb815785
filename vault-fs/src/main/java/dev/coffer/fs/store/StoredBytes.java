package dev.coffer.fs.store;

import java.util.Arrays;
import java.util.List;

/** The content of a stored file, to read from. Threads may share it. */
public interface StoredBytes {
  /** Returns the number of bytes read, which is short of {@code length} only at the file's end. */
  int read(long position, byte[] into, int length) throws FsException;

  long size() throws FsException;

  /** Returns other ways to the same content, for when what was read fails authentication. */
  default List<StoredBytes> replicas() {
    return List.of();
  }

  /** As {@link #read}, into a new array of just the length that was read. */
  default byte[] readUpTo(long position, int length) throws FsException {
    byte[] bytes = new byte[length];
    int count = read(position, bytes, length);
    return count == length ? bytes : Arrays.copyOf(bytes, count);
  }
}
