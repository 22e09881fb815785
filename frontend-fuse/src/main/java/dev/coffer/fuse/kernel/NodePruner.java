package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.HandleTable;
import dev.coffer.fuse.mount.Device;
import dev.coffer.fuse.mount.NativeBuffer;
import java.lang.System.Logger.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * Limits the nodes in memory, by telling the kernel to forget the oldest files. On its own the
 * kernel forgets only when memory runs short.
 *
 * <p>Pruning has a thread of its own, since a notification waits for the directory's lock, which
 * the sender of a request may hold.
 */
final class NodePruner {
  private static final int NOTIFY_INVAL_ENTRY = 3;
  private static final int HEADER_SIZE = 16;
  private static final int NOTICE_ROOM = 2048;

  private final Volume volume;
  private final KernelNodes nodes;
  private final HandleTable<OpenedFile> openFiles;
  private final int limit;
  private final AtomicBoolean isWorking = new AtomicBoolean();

  /**
   * The node count at which pruning starts. It is raised by the directories and open files, which
   * cannot be pruned.
   */
  private volatile int threshold;

  NodePruner(Volume volume, KernelNodes nodes, HandleTable<OpenedFile> openFiles, int limit) {
    this.volume = volume;
    this.nodes = nodes;
    this.openFiles = openFiles;
    this.limit = limit;
    this.threshold = limit;
  }

  void startIfDue(Device device) {
    if (nodes.count() > threshold && isWorking.compareAndSet(false, true)) {
      new Daemons("coffer-fuse-prune").newThread(() -> prune(device)).start();
    }
  }

  private void prune(Device device) {
    NativeBuffer notice = new NativeBuffer(NOTICE_ROOM);
    try {
      // Directories and open files stay, or a program would see its working directory or its file
      // as deleted.
      Set<Node> open =
          openFiles.all().stream().map(file -> file.handle().node()).collect(Collectors.toSet());
      List<Node> all = nodes.all();
      List<Node> idle =
          all.stream()
              .filter(node -> node.isDispensable() && !open.contains(node))
              .sorted(Comparator.comparingLong(Node::id))
              .toList();
      for (Node node : idle.subList(0, Math.max(0, idle.size() - limit / 2))) {
        byte[] name = ByteNames.toBytes(volume.nameOf(node).text());
        notice
            .bytes
            .clear()
            .putInt(HEADER_SIZE + 16 + name.length + 1)
            .putInt(NOTIFY_INVAL_ENTRY)
            .putLong(0);
        notice
            .bytes
            .putLong(volume.parent(node).id())
            .putInt(name.length)
            .putInt(0)
            .put(name)
            .put((byte) 0);
        device.notify(notice);
      }
      threshold = all.size() - idle.size() + limit;
    } catch (FsException e) {
      System.getLogger("dev.coffer.fuse").log(Level.WARNING, "Could not prune: " + e.getMessage());
    } finally {
      notice.wipe();
      isWorking.set(false);
    }
  }
}
