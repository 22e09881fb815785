package dev.coffer.fuse.jnr;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that WinFsp has opened read-only, which says little about its use.
 *
 * <p>Windows opens a file just to show, rename or delete it. Opening the content would download an
 * online-only file, and fail for a damaged one, so that waits for the first read. Windows also
 * empties files and writes mapped pages through such a handle, after its own check of access, so
 * the first change opens the content for writing.
 */
final class LazyHandle implements Handle {
  private final Volume volume;
  private volatile Node node;
  private volatile @Nullable Handle reader;
  private volatile @Nullable Handle writer;
  private volatile boolean hasLostItsName;
  private boolean isClosed;

  LazyHandle(Volume volume, Node file) {
    this.volume = volume;
    this.node = file;
  }

  @Override
  public Node node() {
    Handle open = opened();
    return open != null ? open.node() : node;
  }

  /**
   * Returns the node. If the content is not open yet and a sync client has changed the file, that
   * is the new version's.
   */
  Node currentNode() throws FsException {
    if (opened() == null && !hasLostItsName) {
      try {
        volume.attributesWithoutStoring(node);
      } catch (FsException e) {
        moveToNewVersion(e);
      }
    }
    return node();
  }

  private void moveToNewVersion(FsException failure) throws FsException {
    Node old = node;
    Node current =
        failure.errno() == Errno.ESTALE && !hasLostItsName
            ? volume.lookup(volume.parent(old), volume.nameOf(old))
            : null;
    if (current == null || current.kind() != Kind.FILE) {
      throw failure;
    }
    node = current;
  }

  /** Opens the content while the file still has a name, so that it can be read afterwards. */
  void openBeforeRemoval() {
    try {
      forReading();
    } catch (FsException unreadable) {
      // That must not prevent the removal. A read through this handle fails in its turn.
    }
  }

  /** Keeps the handle from taking another file of the same name for a new version. */
  void markRemoved() {
    hasLostItsName = true;
  }

  private @Nullable Handle opened() {
    Handle open = writer;
    return open != null ? open : reader;
  }

  private Handle forReading() throws FsException {
    Handle open = opened();
    return open != null ? open : openOnce(Access.READ);
  }

  private Handle forWriting(Access access) throws FsException {
    Handle open = writer;
    return open != null ? open : openOnce(access);
  }

  private synchronized Handle openOnce(Access access) throws FsException {
    if (isClosed) {
      throw new FsException(Errno.EBADF);
    }
    Handle open = access == Access.READ ? opened() : writer;
    if (open == null) {
      open = openContent(access);
      if (access == Access.READ) {
        reader = open;
      } else {
        writer = open;
      }
    }
    return open;
  }

  private Handle openContent(Access access) throws FsException {
    try {
      return volume.open(node(), access);
    } catch (FsException e) {
      if (opened() != null) {
        throw e;
      }
      moveToNewVersion(e);
      return volume.open(node, access);
    }
  }

  @Override
  public long size() throws FsException {
    Handle open = opened();
    return open != null ? open.size() : volume.attributesWithoutStoring(currentNode()).size();
  }

  @Override
  public int read(long position, ByteBuffer into) throws FsException {
    return forReading().read(position, into);
  }

  @Override
  public void write(long position, ByteBuffer from) throws FsException {
    forWriting(Access.WRITE).write(position, from);
  }

  @Override
  public void truncate(long size) throws FsException {
    forWriting(size == 0 ? Access.TRUNCATE : Access.WRITE).truncate(size);
  }

  @Override
  public void store() throws FsException {
    Handle open = writer;
    if (open != null) {
      open.store();
    }
  }

  @Override
  public void flush() throws FsException {
    Handle open = writer;
    if (open != null) {
      open.flush();
    }
  }

  /** Opens the content, since a sync also covers what other handles have written. */
  @Override
  public void sync() throws FsException {
    forReading().sync();
  }

  @Override
  public void close() throws FsException {
    try {
      flush();
    } finally {
      release();
    }
  }

  @Override
  public synchronized void release() {
    isClosed = true;
    Stream.of(reader, writer).filter(Objects::nonNull).forEach(Handle::release);
  }
}
