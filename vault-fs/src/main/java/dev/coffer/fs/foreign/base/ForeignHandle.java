package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;

/** An open file of a {@link ForeignVolume}. */
final class ForeignHandle implements Handle {
  private final ForeignVolume volume;
  private final ForeignNode node;
  private final Content content;
  private boolean isClosed;

  ForeignHandle(ForeignVolume volume, ForeignNode node, Content content) {
    this.volume = volume;
    this.node = node;
    this.content = content;
    node.handles.incrementAndGet();
  }

  private synchronized void requireOpen() throws FsException {
    if (isClosed) {
      throw new FsException(Errno.EBADF);
    }
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public long size() throws FsException {
    requireOpen();
    return content.size();
  }

  @Override
  public synchronized int read(long position, ByteBuffer into) throws FsException {
    if (position < 0) {
      throw new FsException(Errno.EINVAL);
    }
    int length = (int) Math.max(0, Math.min(into.remaining(), size() - position));
    try {
      content.read(position, into.slice().limit(length));
    } catch (FsException e) {
      throw volume.noted(node, e);
    }
    into.position(into.position() + length);
    volume.count(length);
    return length;
  }

  @Override
  public void flush() throws FsException {
    requireOpen();
  }

  @Override
  public void sync() throws FsException {
    requireOpen();
  }

  @Override
  public synchronized void close() throws FsException {
    if (!isClosed) {
      isClosed = true;
      node.handles.decrementAndGet();
      volume.forget(this);
      content.close();
    }
  }

  @Override
  public void release() {
    Cleanup.runOrLog(this::close, System.Logger.Level.WARNING, "Cannot close a stored file: ");
  }
}
