package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;

/** The clear bytes of an open file. Not thread-safe. */
public interface Content extends AutoCloseable {
  long size();

  /** Fills {@code into} from a range that lies within the file. */
  void read(long position, ByteBuffer into) throws FsException;

  /** Also wipes the clear bytes that it holds. */
  @Override
  void close() throws FsException;

  /** Reads all of a content that must be small, and closes it. */
  static byte[] readAll(Content content, int limit) throws FsException {
    try (content) {
      if (content.size() > limit) {
        throw Entry.damage("it is too large to be real");
      }
      ByteBuffer bytes = ByteBuffer.allocate((int) content.size());
      content.read(0, bytes);
      return bytes.array();
    }
  }
}
