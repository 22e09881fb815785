package dev.coffer.fs.support;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** An open file of a volume that is only read. A subclass supplies the content. */
public abstract class ReadOnlyHandle implements Handle {
  private final Registry registry;
  private final AtomicBoolean isClosed = new AtomicBoolean();

  /** The open files of one volume. */
  public static final class Registry {
    public final Activity activity = new Activity();

    private final Set<Handle> handles = ConcurrentHashMap.newKeySet();
    private volatile boolean isClosed;

    /** Returns the handle, or closes it and fails if the volume has been closed meanwhile. */
    public Handle add(ReadOnlyHandle handle) throws FsException {
      activity.note();
      handles.add(handle);
      if (isClosed) {
        handle.close();
        throw new FsException(Errno.EBADF);
      }
      return handle;
    }

    public void requireOpen() throws FsException {
      if (isClosed) {
        throw new FsException(Errno.EBADF);
      }
    }

    public void close() {
      isClosed = true;
      handles.forEach(Handle::release);
    }
  }

  protected ReadOnlyHandle(Registry registry) {
    this.registry = registry;
  }

  protected abstract long contentSize();

  /** Fills {@code into} from a range that lies within the file, and is not empty. */
  protected abstract void readContent(long position, ByteBuffer into) throws FsException;

  /** Is called once. */
  protected abstract void closeContent() throws FsException;

  protected final void requireOpen() throws FsException {
    if (isClosed.get()) {
      throw new FsException(Errno.EBADF);
    }
  }

  @Override
  public final long size() throws FsException {
    requireOpen();
    return contentSize();
  }

  @Override
  public final int read(long position, ByteBuffer into) throws FsException {
    if (position < 0) {
      throw new FsException(Errno.EINVAL);
    }
    int length = (int) Math.max(0, Math.min(into.remaining(), size() - position));
    if (length > 0) {
      readContent(position, into.slice().limit(length));
      into.position(into.position() + length);
    }
    registry.activity.note();
    registry.activity.read.add(length);
    return length;
  }

  @Override
  public final void flush() throws FsException {
    requireOpen();
  }

  @Override
  public final void sync() throws FsException {
    requireOpen();
  }

  @Override
  public final void close() throws FsException {
    if (isClosed.compareAndSet(false, true)) {
      registry.handles.remove(this);
      closeContent();
    }
  }

  @Override
  public final void release() {
    Cleanup.runOrLog(this::close, System.Logger.Level.WARNING, "Cannot close a file: ");
  }
}
