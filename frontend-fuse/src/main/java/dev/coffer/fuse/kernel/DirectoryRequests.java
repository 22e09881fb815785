package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.FileModes;
import dev.coffer.fuse.common.HandleTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the requests that list a directory. Each name comes with its node and attributes. */
final class DirectoryRequests {
  private static final List<String> DOTS = List.of(".", "..");

  /** Not 0, since some C libraries skip such an entry. */
  private static final long UNKNOWN_INODE = 0xffffffffL;

  private final Volume volume;
  private final KernelNodes nodes;
  private final EntryRequests entries;
  private final HandleTable<Cursor> open = new HandleTable<>();

  /**
   * An open directory. Offsets index one snapshot of its names, so concurrent changes neither skip
   * nor repeat a name.
   */
  private static final class Cursor {
    volatile @Nullable List<Name> names;
  }

  DirectoryRequests(Volume volume, KernelNodes nodes, EntryRequests entries) {
    this.volume = volume;
    this.nodes = nodes;
    this.entries = entries;
  }

  void open(Reply reply) {
    reply.opened(open.add(new Cursor()), 0);
  }

  void read(Request request, Reply reply) throws FsException {
    Node directory = nodes.get(request.nodeId());
    Cursor cursor = open.get(request.nextLong());
    long offset = request.nextLong();
    reply.limit(Math.min(request.nextInt(), Request.MAX_DATA));
    List<Name> names = cursor.names;
    if (names == null || offset == 0) {
      names = volume.list(directory);
      cursor.names = names;
    }
    for (long at = offset; at >= 0 && at < DOTS.size() + names.size(); at++) {
      Name name = at < DOTS.size() ? null : names.get((int) at - DOTS.size());
      byte[] bytes = ByteNames.toBytes(name == null ? DOTS.get((int) at) : name.text());
      if (!reply.hasRoomForListed(bytes)) {
        return;
      } else if (name != null) {
        listName(reply, directory, name, bytes, at + 1);
      } else {
        reply.noEntry();
        long inode = inodeOf(at == 0 ? directory : volume.parent(directory));
        reply.listed(inode, at + 1, FileModes.typeOf(Kind.DIRECTORY), bytes);
      }
    }
  }

  private void listName(Reply reply, Node directory, Name name, byte[] bytes, long nextOffset) {
    try {
      Node node = volume.lookup(directory, name);
      if (node != null) {
        Attributes attributes = entries.enter(reply, name, node);
        reply.listed(attributes.inode(), nextOffset, FileModes.of(attributes), bytes);
      }
    } catch (FsException e) {
      // The name is listed all the same, and a program that uses it gets the error.
      reply.noEntry();
      reply.listed(UNKNOWN_INODE, nextOffset, 0, bytes);
    }
  }

  private long inodeOf(Node directory) {
    try {
      return volume.attributes(directory).inode();
    } catch (FsException e) {
      return UNKNOWN_INODE;
    }
  }

  void sync(Request request) throws FsException {
    volume.sync(nodes.get(request.nodeId()));
  }

  void release(Request request) throws FsException {
    open.remove(request.nextLong());
  }
}
