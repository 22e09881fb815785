package dev.coffer.fs.foreign.cryfs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.fs.foreign.base.Content;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file, a link or a directory. They lie in the leaves of a tree of blocks, in which
 * all nodes are full but those on the right edge. The first bytes are a header, which {@link #read}
 * and {@link #size} leave out.
 */
final class Blob implements Content {
  private static final int NODE_HEADER = 8;
  private static final int MAX_DEPTH = 10;

  /** A format version, a kind, and the id of the directory that holds the blob. */
  private static final int HEADER = 3 + BlockId.LENGTH;

  private final Blocks blocks;
  private final TreeNode top;

  /** For each depth, the node that was read last. Reading in sequence thus reads each once. */
  private final @Nullable TreeNode[] recent = new TreeNode[MAX_DEPTH];

  private final long length;

  /**
   * @param count the bytes of a leaf, or the children of an inner node
   * @param body the room for those, which is the same in all nodes
   */
  private record TreeNode(BlockId id, int depth, int count, ByteBuffer body) {
    BlockId child(int index) {
      return BlockId.read(body.slice(index * BlockId.LENGTH, BlockId.LENGTH));
    }
  }

  record Header(int kind, BlockId parent) {}

  Blob(Blocks blocks, BlockId id) throws FsException {
    this.blocks = blocks;
    top = load(id);
    try {
      long before = 0;
      TreeNode node = top;
      while (node.depth > 0) {
        before = Math.addExact(before, Math.multiplyExact(node.count - 1, span(node.depth - 1)));
        node = child(node, node.count - 1);
      }
      length = Math.addExact(before, node.count);
    } catch (ArithmeticException e) {
      throw malformed();
    }
    if (length < HEADER) {
      throw malformed();
    }
  }

  private static FsException malformed() {
    return Entry.damage("its tree of blocks");
  }

  private TreeNode load(BlockId id) throws FsException {
    ByteBuffer block = blocks.read(id);
    int room = block.capacity() - NODE_HEADER;
    if (room < 2 * BlockId.LENGTH || block.getShort(0) != 0) {
      throw malformed();
    }
    int depth = block.get(3) & 0xff;
    int count = block.getInt(4);
    boolean fits =
        depth == 0 ? count >= 0 && count <= room : count > 0 && count <= room / BlockId.LENGTH;
    if (depth > MAX_DEPTH || !fits) {
      throw malformed();
    }
    return new TreeNode(id, depth, count, block.slice(NODE_HEADER, room));
  }

  /** Returns the bytes below a full node of this depth. */
  private long span(int depth) {
    long bytes = top.body.capacity();
    for (int i = 0; i < depth; i++) {
      bytes = Math.multiplyExact(bytes, top.body.capacity() / BlockId.LENGTH);
    }
    return bytes;
  }

  /** The depth must fall with each step, so no walk can go in a circle. */
  private TreeNode child(TreeNode parent, long index) throws FsException {
    if (index >= parent.count) {
      throw malformed();
    }
    BlockId id = parent.child((int) index);
    TreeNode known = recent[parent.depth - 1];
    if (known != null && known.id.equals(id)) {
      return known;
    }
    TreeNode node = load(id);
    if (node.depth != parent.depth - 1 || node.body.capacity() != top.body.capacity()) {
      throw malformed();
    }
    wipe(known);
    recent[node.depth] = node;
    return node;
  }

  Header header() throws FsException {
    ByteBuffer header = ByteBuffer.allocate(HEADER).order(LITTLE_ENDIAN);
    readLeaves(0, header);
    if (header.flip().getShort() != 1) {
      throw malformed();
    }
    return new Header(header.get(), BlockId.read(header));
  }

  @Override
  public long size() {
    return length - HEADER;
  }

  @Override
  public void read(long position, ByteBuffer into) throws FsException {
    readLeaves(position + HEADER, into);
  }

  private void readLeaves(long position, ByteBuffer into) throws FsException {
    long end = position + into.remaining();
    while (into.hasRemaining()) {
      long offset = end - into.remaining();
      TreeNode node = top;
      while (node.depth > 0) {
        long span = span(node.depth - 1);
        node = child(node, offset / span);
        offset %= span;
      }
      if (offset >= node.count) {
        throw malformed();
      }
      into.put(
          node.body.slice((int) offset, (int) Math.min(into.remaining(), node.count - offset)));
    }
  }

  private static void wipe(@Nullable TreeNode node) {
    if (node != null) {
      node.body.put(0, new byte[node.body.capacity()]);
    }
  }

  @Override
  public void close() {
    wipe(top);
    wipe(recent[0]);
  }
}
