package dev.coffer.fs.open;

import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.List;

/** One opening of an {@link OpenFile}. It takes the file's lock, and no other. */
final class FileHandle implements Handle {
  private final OpenFiles openFiles;
  private final OpenFile file;
  private final FileNode node;
  private final ReadAhead reader;
  private final boolean writable;
  private volatile boolean closed;

  FileHandle(OpenFiles openFiles, OpenFile file, boolean writable) {
    this.openFiles = openFiles;
    this.file = file;
    this.node = file.node;
    this.reader = file.newReadAhead();
    this.writable = writable;
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public long size() throws FsException {
    requireOpen();
    return file.size();
  }

  @Override
  public int read(long position, ByteBuffer into) throws FsException {
    requireOffset(position);
    return node.withReadLock(
        () -> {
          requireOpen();
          try {
            int count = reader.read(position, into);
            openFiles.activity.read.add(count);
            return count;
          } catch (FsException e) {
            throw openFiles.failed(node, e);
          }
        });
  }

  @Override
  public void write(long position, ByteBuffer from) throws FsException {
    requireOffset(position);
    openFiles.activity.written.add(from.remaining());
    change(() -> file.write(position, from));
  }

  @Override
  public long append(ByteBuffer from) throws FsException {
    openFiles.activity.written.add(from.remaining());
    return change(() -> file.write(file.size(), from));
  }

  @Override
  public void truncate(long size) throws FsException {
    requireOffset(size);
    change(() -> openFiles.truncate(file, size));
  }

  @Override
  public void allocate(long position, long length, boolean keepsSize) throws FsException {
    long end = endOf(position, length);
    change(() -> Ranges.allocate(file, end, keepsSize));
  }

  @Override
  public void zero(long position, long length, boolean keepsSize) throws FsException {
    long end = endOf(position, length);
    change(() -> Ranges.zero(file, position, end, keepsSize));
  }

  private static long endOf(long position, long length) throws FsException {
    requireOffset(position);
    requireOffset(length);
    if (position + length < 0) {
      throw new FsException(Errno.EFBIG);
    }
    return position + length;
  }

  /** Returns the size that the change has left. */
  private long change(Cleanup.Step change) throws FsException {
    return node.withWriteLock(
        () -> {
          requireOpen();
          if (!writable) {
            throw new FsException(Errno.EBADF);
          }
          try {
            change.run();
            return file.size();
          } finally {
            openFiles.written(file);
          }
        });
  }

  @Override
  public void store() throws FsException {
    try (var unused = node.lockToChange()) {
      requireOpen();
      if (writable) {
        file.flush();
      }
    }
  }

  @Override
  public void flush() throws FsException {
    try (var unused = node.lockToChange()) {
      requireOpen();
      if (writable) {
        reporting(() -> openFiles.flushAtClose(file));
      }
    }
  }

  @Override
  public void sync() throws FsException {
    try (var unused = node.lockToChange()) {
      requireOpen();
      openFiles.sync(file);
    }
  }

  private void reporting(Cleanup.Step flush) throws FsException {
    try {
      flush.run();
    } catch (FsException e) {
      file.lossReported = true;
      throw e;
    }
  }

  @Override
  public void close() throws FsException {
    end(() -> reporting(() -> openFiles.flushAtClose(file)));
  }

  @Override
  public void release() {
    try {
      end(() -> openFiles.flushAtClose(file));
    } catch (FsException e) {
      Cleanup.LOG.log(Level.WARNING, "Could not store a closed file: " + e.getMessage());
    }
  }

  private void end(Cleanup.Step flush) throws FsException {
    try (var unused = node.lockToChange()) {
      if (isOpen()) {
        closed = true;
        reader.close();
        file.handles--;
        boolean unreachable = file.handles == 0 && node.isGone();
        Cleanup.runAll(
            List.of(
                writable && !unreachable ? flush : () -> {}, () -> openFiles.closeIfUnused(file)));
      }
    }
  }

  private boolean isOpen() {
    return !closed && node.openFile == file;
  }

  private void requireOpen() throws FsException {
    if (!isOpen() || openFiles.isClosed) {
      throw new FsException(Errno.EBADF);
    }
    openFiles.activity.note();
  }

  private static void requireOffset(long offset) throws FsException {
    if (offset < 0) {
      throw new FsException(Errno.EINVAL);
    }
  }
}
