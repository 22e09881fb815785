package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;

/** A regular file in another tool's folder, open for reading. Not thread-safe. */
public final class StoredFile implements AutoCloseable {
  private final StoredPath place;
  private final long size;
  private FileChannel channel;

  StoredFile(StoredPath place) throws FsException {
    this.place = place;
    channel = place.openChannel();
    try {
      size = StoredPath.call(channel::size);
    } catch (FsException e) {
      close();
      throw e;
    }
  }

  /** Returns the size that it had when it was opened. */
  public long size() {
    return size;
  }

  /** A file that is too short counts as damaged. */
  public byte[] readStart(int length) throws FsException {
    if (length > size) {
      throw Entry.damage("it is cut short");
    }
    byte[] start = new byte[length];
    read(0, start, length);
    return start;
  }

  /** Reads a range within {@link #size}, and fails with {@code ESTALE} if the file has shrunk. */
  void read(long position, byte[] into, int length) throws FsException {
    if (!channel.isOpen()) {
      channel = place.openChannel(); // An interrupt of an earlier read has closed it.
    }
    ByteBuffer buffer = ByteBuffer.wrap(into, 0, length);
    while (buffer.hasRemaining()) {
      if (StoredPath.call(() -> readSome(position + buffer.position(), buffer)) < 0) {
        throw new FsException(Errno.ESTALE);
      }
    }
  }

  private int readSome(long position, ByteBuffer into) throws IOException {
    try {
      return channel.read(into, position);
    } catch (ClosedByInterruptException e) {
      throw new FsException(Errno.EINTR);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing was written that could be lost.
    }
  }
}
