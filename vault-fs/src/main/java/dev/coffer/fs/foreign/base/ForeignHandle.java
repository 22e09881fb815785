package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.ReadOnlyHandle;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;

/** An open file of a {@link ForeignVolume}. */
final class ForeignHandle extends ReadOnlyHandle {
  private final ForeignVolume volume;
  private final ForeignNode node;
  private final Content content;

  ForeignHandle(Registry registry, ForeignVolume volume, ForeignNode node, Content content) {
    super(registry);
    this.volume = volume;
    this.node = node;
    this.content = content;
    node.handles.incrementAndGet();
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  protected long contentSize() {
    return content.size();
  }

  @Override
  protected synchronized void readContent(long position, ByteBuffer into) throws FsException {
    requireOpen(); // A close may have come while this call waited for the lock.
    try {
      content.read(position, into);
    } catch (FsException e) {
      throw volume.noted(node, e);
    }
  }

  @Override
  protected synchronized void closeContent() throws FsException {
    node.handles.decrementAndGet();
    content.close();
  }
}
