package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that the kernel knows, by id. Each entry in a reply adds one to a node's lookup count,
 * and {@code FORGET} subtracts from it. At zero the node is dropped.
 */
final class KernelNodes {
  private final Node root;
  private final Map<Long, Known> known = new ConcurrentHashMap<>();
  private final Map<Long, Handle> pins = new ConcurrentHashMap<>();

  private static final class Known {
    final Node node;

    /** Changed only inside the map's {@code compute} calls. */
    long lookups;

    /** The version of the content that the kernel may have cached. Guarded by this. */
    int cachedVersion;

    /** Whether the kernel may have pages of the file, or be changing it. Guarded by this. */
    boolean wasUsed;

    volatile LinkCounts.@Nullable Removal lastRemoval;

    Known(Node node) {
      this.node = node;
      this.cachedVersion = node.contentVersion();
    }
  }

  KernelNodes(Node root) {
    this.root = root;
  }

  Node get(long id) throws FsException {
    return id == root.id() ? root : known(id).node;
  }

  private Known known(long id) throws FsException {
    Known found = known.get(id);
    if (found == null) {
      throw new FsException(Errno.ESTALE);
    }
    return found;
  }

  /** Counts one entry that is about to be sent. */
  void remember(Node node) {
    known.compute(
        node.id(),
        (id, before) -> {
          Known entry = before != null ? before : new Known(node);
          entry.lookups++;
          return entry;
        });
  }

  void forget(long id, long lookups) {
    known.computeIfPresent(
        id,
        (unused, entry) -> {
          entry.lookups -= lookups;
          return entry.lookups > 0 ? entry : null;
        });
    unpinIfForgotten(id);
  }

  /** Tells whether the kernel may keep its pages of a file that it opens. If not, it drops them. */
  boolean isCacheCurrent(Node file) throws FsException {
    Known entry = known(file.id());
    synchronized (entry) {
      int cached = entry.cachedVersion;
      entry.cachedVersion = file.contentVersion();
      return cached == entry.cachedVersion;
    }
  }

  /** Notes that a file is being opened or resized. It waits for {@link #ifFirstUse}'s action. */
  void noteUse(Node file) {
    ifFirstUse(file, () -> false);
  }

  /**
   * Notes a use of a file. If it is the first, the kernel has no pages of the file, and {@code
   * action} runs before any other use can begin.
   *
   * @return false, or else the action's result
   */
  boolean ifFirstUse(Node file, BooleanSupplier action) {
    Known entry = known.get(file.id());
    if (entry == null) {
      return false;
    }
    synchronized (entry) {
      boolean isFirst = !entry.wasUsed;
      entry.wasUsed = true;
      return isFirst && action.getAsBoolean();
    }
  }

  void noteRemoval(Node file, LinkCounts.Removal removal) {
    Known entry = known.get(file.id());
    if (entry != null) {
      entry.lastRemoval = removal;
    }
  }

  LinkCounts.@Nullable Removal lastRemoval(Node file) {
    Known entry = known.get(file.id());
    return entry == null ? null : entry.lastRemoval;
  }

  /** Takes over a handle, and keeps it open until the kernel has forgotten its file. */
  void pin(Handle handle) {
    long id = handle.node().id();
    if (pins.putIfAbsent(id, handle) != null) {
      handle.release();
    }
    unpinIfForgotten(id);
  }

  private void unpinIfForgotten(long id) {
    Handle pin = known.containsKey(id) ? null : pins.remove(id);
    if (pin != null) {
      pin.release();
    }
  }

  int count() {
    return known.size();
  }

  List<Node> all() {
    return known.values().stream().map(entry -> entry.node).toList();
  }

  void forgetAll() {
    known.clear();
    pins.keySet().forEach(this::unpinIfForgotten);
  }
}
