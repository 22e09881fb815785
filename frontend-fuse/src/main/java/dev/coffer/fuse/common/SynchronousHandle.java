package dev.coffer.fuse.common;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;

/**
 * A file that was opened with {@code O_SYNC} or {@code O_DSYNC}. Each change is synced before its
 * call returns.
 *
 * <p>Linux sends an fsync of its own only after a write that went through the page cache. For a
 * direct write it only passes the flag, and for {@code copy_file_range} not even that.
 */
public final class SynchronousHandle implements Handle {
  /** Linux's {@code O_DSYNC}. Its {@code O_SYNC} includes this bit. */
  public static final int LINUX_FLAGS = 010000;

  private final Handle file;

  private SynchronousHandle(Handle file) {
    this.file = file;
  }

  /** Returns a handle that syncs each change if {@code isWanted}, and otherwise {@code file}. */
  public static Handle wrapIf(boolean isWanted, Handle file) {
    return isWanted && !(file instanceof SynchronousHandle) ? new SynchronousHandle(file) : file;
  }

  @Override
  public void write(long position, ByteBuffer from) throws FsException {
    file.write(position, from);
    file.sync();
  }

  @Override
  public long append(ByteBuffer from) throws FsException {
    long size = file.append(from);
    file.sync();
    return size;
  }

  @Override
  public void truncate(long size) throws FsException {
    file.truncate(size);
    file.sync();
  }

  @Override
  public void allocate(long position, long length, boolean keepsSize) throws FsException {
    file.allocate(position, length, keepsSize);
    file.sync();
  }

  @Override
  public void zero(long position, long length, boolean keepsSize) throws FsException {
    file.zero(position, length, keepsSize);
    file.sync();
  }

  @Override
  public Node node() {
    return file.node();
  }

  @Override
  public long size() throws FsException {
    return file.size();
  }

  @Override
  public int read(long position, ByteBuffer into) throws FsException {
    return file.read(position, into);
  }

  @Override
  public void store() throws FsException {
    file.store();
  }

  @Override
  public void flush() throws FsException {
    file.flush();
  }

  @Override
  public void sync() throws FsException {
    file.sync();
  }

  @Override
  public void close() throws FsException {
    file.close();
  }

  @Override
  public void release() {
    file.release();
  }
}
