package dev.coffer.fs.node;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The inode cache. It gives each stored file and directory one node. A node stays cached while
 * anyone holds it, and otherwise only while it is among the most recently found. No other lock is
 * taken while its monitor is held.
 */
public final class NodeTable {
  private static final int RECENT = 16_384;

  public final DirectoryNode root;

  private final Leases leases;
  private final Map<Key, VaultNode> byName = weakValues();
  private final Map<String, DirectoryNode> byDirectoryId = weakValues();

  /** The files with several links, by the storage's key. */
  private final Map<Object, FileNode> linked = weakValues();

  /** The known names of such a file, other than its location. */
  private final Map<FileNode, Map<Key, Location>> otherNames = new WeakHashMap<>();

  private final VaultNode[] recent = new VaultNode[RECENT];
  private long lastId;

  private record Key(long parent, String spelling) {
    Key(Location location) {
      this(location.parent().id(), location.spelling());
    }

    // A record's own two methods are slow unless the optimising compiler has inlined them.
    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && parent == key.parent && spelling.equals(key.spelling);
    }

    @Override
    public int hashCode() {
      return 31 * Long.hashCode(parent) + spelling.hashCode();
    }
  }

  public NodeTable(Leases leases, String rootFolder, Stat rootStat) {
    this.leases = leases;
    root = new DirectoryNode(++lastId, leases, null, Layout.ROOT_ID, rootFolder, rootStat);
  }

  private static <K, V> Map<K, V> weakValues() {
    return Caffeine.newBuilder().weakValues().executor(Runnable::run).<K, V>build().asMap();
  }

  /** Takes no lock. */
  public @Nullable VaultNode child(DirectoryNode parent, String spelling) {
    return byName.get(new Key(parent.id(), spelling));
  }

  /** Adds a file or link, unless another thread has just added the same stored file. */
  public synchronized FileNode addFile(
      Location at, Kind kind, boolean incomplete, Stat stat, long size) {
    if (byName.get(new Key(at)) instanceof FileNode known
        && known.entry().equals(at.entry())
        && Revalidator.sameContent(known.snapshot.stat(), stat)) {
      return known;
    }
    // A conflict copy keeps a node of its own, since changing it begins with moving it.
    boolean mayShare = !incomplete && !at.entry().isCopy();
    FileNode same = mayShare ? linkedWith(stat) : null;
    // If the file has one link, either this is its last name, or the storage has reused the key for
    // a new file.
    if (same != null
        && same.kind() == kind
        && (stat.links() > 1 || byName.get(new Key(at)) == same)) {
      addName(same, at);
      return same;
    }
    FileNode added = remember(new FileNode(++lastId, leases, at, kind, incomplete, stat, size));
    if (mayShare && added.isLinked()) {
      index(added);
    }
    return added;
  }

  /** Returns the live node that was last seen to be this stored file under any name. */
  public @Nullable FileNode linkedWith(Stat stat) {
    Object key = stat.key();
    FileNode file = key == null ? null : linked.get(key);
    return file != null && file.isLive() && Revalidator.sameObject(file.snapshot.stat(), stat)
        ? file
        : null;
  }

  private void index(FileNode file) {
    Object key = file.snapshot.stat().key();
    if (key != null) {
      linked.put(key, file);
    }
  }

  public synchronized void addName(FileNode file, Location at) {
    index(file);
    if (!at.equals(file.requireLocation())) {
      addOther(file, at);
    }
    claim(at, file);
  }

  private void addOther(FileNode file, Location at) {
    otherNames.computeIfAbsent(file, unused -> new LinkedHashMap<>()).put(new Key(at), at);
    file.hasOtherNames = true;
  }

  /**
   * Returns the file's location with this parent and spelling, or null if no such name of it is
   * known.
   */
  public synchronized @Nullable Location nameOf(
      FileNode file, DirectoryNode parent, String spelling) {
    Location at = file.requireLocation();
    return at.parent() == parent && at.spelling().equals(spelling) && !at.equals(file.stageLink)
        ? at
        : otherNamesOf(file).get(new Key(parent.id(), spelling));
  }

  synchronized @Nullable Location anyOtherName(FileNode file) {
    return otherNamesOf(file).values().stream().findFirst().orElse(null);
  }

  private Map<Key, Location> otherNamesOf(FileNode file) {
    return file.hasOtherNames ? otherNames.getOrDefault(file, Map.of()) : Map.of();
  }

  /**
   * Makes another name of a hard-linked file, or its link in the stage, the file's location. The
   * old location stays one of its names.
   */
  public synchronized void switchToName(FileNode file, Location to) {
    Location from = file.requireLocation();
    file.location = to;
    if (!from.equals(file.stageLink)) {
      addOther(file, from);
    }
    removeOther(file, to);
  }

  /**
   * As {@link #switchToName}, for a file that has lost the name {@code from}, if that is its
   * location.
   */
  public synchronized void switchAwayFrom(FileNode file, Location from, Location to) {
    if (file.requireLocation().equals(from)) {
      switchToName(file, to);
      dropName(file, from);
    }
  }

  /** Forgets a name, unless it is the file's location. */
  public synchronized void dropName(FileNode file, Location at) {
    if (removeOther(file, at)) {
      byName.remove(new Key(at), file);
    }
  }

  private boolean removeOther(FileNode file, Location at) {
    Map<Key, Location> others = otherNamesOf(file);
    boolean wasThere = !others.isEmpty() && others.remove(new Key(at), at);
    if (others.isEmpty()) {
      otherNames.remove(file);
      file.hasOtherNames = false;
    }
    return wasThere;
  }

  /** Adds a directory, or follows a known one to where it has been moved from outside. */
  public synchronized DirectoryNode addDirectory(
      Location at, String directoryId, String folder, Stat stat) throws FsException {
    DirectoryNode known = byDirectoryId.get(directoryId);
    if (known == null) {
      DirectoryNode added = new DirectoryNode(++lastId, leases, at, directoryId, folder, stat);
      byDirectoryId.put(directoryId, added);
      return remember(added);
    }
    move(known, at);
    return known;
  }

  private <T extends VaultNode> T remember(T node) {
    recent[(int) (node.id() % RECENT)] = node;
    claimName(node);
    return node;
  }

  public synchronized void move(VaultNode node, Location to) throws FsException {
    if (node instanceof DirectoryNode directory && directory.contains(to.parent())) {
      throw new FsException(
          Errno.ELOOP, "Damaged: a directory lies in itself (stored as " + to.entry().path() + ")");
    }
    byName.remove(new Key(node.requireLocation()), node);
    node.location = to;
    node.state = State.LIVE;
    node.nameExpiry = leases.newExpiry();
    claimName(node);
  }

  /** Gives each of two nodes the other's location. Neither lies within the other. */
  public synchronized void exchange(VaultNode one, VaultNode other) throws FsException {
    Location first = one.requireLocation();
    move(one, other.requireLocation());
    move(other, first);
  }

  synchronized void renewNameLease(VaultNode node) {
    if (node.nameExpiry != Leases.EXPIRED) {
      node.nameExpiry = leases.newExpiry();
    }
  }

  private void claimName(VaultNode node) {
    claim(node.requireLocation(), node);
  }

  private void claim(Location at, VaultNode node) {
    VaultNode displaced = byName.put(new Key(at), node);
    if (displaced != null && displaced != node) {
      displaced.nameExpiry = Leases.EXPIRED;
    }
  }

  /**
   * Removes a node's names from the cache. An outdated directory can still be found by its id,
   * since it may have been moved.
   */
  public synchronized void detach(VaultNode node, State state) {
    node.state = state;
    node.nameExpiry = Leases.EXPIRED;
    byName.remove(new Key(node.requireLocation()), node);
    if (node instanceof FileNode file) {
      List.copyOf(otherNamesOf(file).values()).forEach(other -> dropName(file, other));
    }
    if (state == State.REMOVED && node instanceof DirectoryNode directory) {
      byDirectoryId.remove(directory.directoryId, directory);
    }
  }
}
