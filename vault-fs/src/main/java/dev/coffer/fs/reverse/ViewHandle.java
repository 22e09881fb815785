package dev.coffer.fs.reverse;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.ReadOnlyHandle;
import dev.coffer.fs.volume.Node;
import java.nio.ByteBuffer;

/** An open file of the view. */
final class ViewHandle extends ReadOnlyHandle {
  private final ViewNode node;
  private final Content content;

  ViewHandle(Registry registry, ViewNode node, Content content) {
    super(registry);
    this.node = node;
    this.content = content;
    node.opened();
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  protected long contentSize() {
    return node.item().size();
  }

  @Override
  protected void readContent(long position, ByteBuffer into) throws FsException {
    content.read(position, into);
  }

  @Override
  protected void closeContent() throws FsException {
    node.handles.decrementAndGet();
    content.close();
  }
}
