package dev.coffer.fs.node;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.DelayedTask;
import dev.coffer.fs.support.ParallelCalls;
import dev.coffer.fs.support.StorageProbe;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The pending syncs of new directories, links and long names. No existing data depends on a new
 * entry, so its syncs wait until a program syncs something below it, existing data is moved into
 * it, or five seconds have passed. A sync that fails stays pending, and fails the next caller who
 * needs it.
 */
public final class DeferredSyncs {
  private static final Duration DELAY = Duration.ofSeconds(5);

  /** With more pending nodes than this, the caller that adds one syncs them all. */
  private static final int MAX_PENDING = 50_000;

  private final Store store;
  private final StorageProbe probe;
  private final Map<VaultNode, List<String>> pending = new ConcurrentHashMap<>();

  /** The records that describe a directory's entries, and their folders. */
  private final Map<DirectoryNode, Set<String>> records = new ConcurrentHashMap<>();

  /** The folders that entries have been moved out of since their last sync. */
  private final Set<String> movedOutOf = ConcurrentHashMap.newKeySet();

  private final DelayedTask background =
      new DelayedTask("coffer-deferred-syncs", DELAY, this::syncAllQuietly);

  public DeferredSyncs(Store store, StorageProbe probe) {
    this.store = store;
    this.probe = probe;
  }

  public void defer(VaultNode node, List<String> paths) {
    pending.put(node, paths);
    if (pending.size() > MAX_PENDING) {
      syncAllQuietly();
    }
    background.request();
  }

  /** As {@link #defer}, for a node that may have syncs due already. */
  public void deferMore(VaultNode node, List<String> paths) {
    defer(
        node,
        Stream.concat(pending.getOrDefault(node, List.of()).stream(), paths.stream())
            .distinct()
            .toList());
  }

  /** Has these paths synced along with a directory, or with anything below it. */
  public void deferRecords(DirectoryNode directory, List<String> paths) {
    records.compute(
        directory,
        (same, known) -> {
          Set<String> all = known != null ? known : new LinkedHashSet<>();
          all.addAll(paths);
          return all;
        });
    background.request();
  }

  private void syncRecords(DirectoryNode directory) throws FsException {
    Set<String> paths = records.remove(directory);
    if (paths != null) {
      try {
        ParallelCalls.forEachSync(List.copyOf(paths), this::sync);
      } catch (FsException e) {
        deferRecords(directory, List.copyOf(paths));
        throw e;
      }
    }
  }

  public void noteMoveOutOf(DirectoryNode from) {
    movedOutOf.add(from.folder);
    background.request();
  }

  /**
   * Syncs a directory that entries were moved out of, before it is removed. A power loss could
   * otherwise undo the moves and keep the removal.
   */
  public void syncMovesOutOf(DirectoryNode directory) throws FsException {
    if (movedOutOf.contains(directory.folder)) {
      sync(directory.folder);
      movedOutOf.remove(directory.folder);
    }
  }

  public void forget(VaultNode node) {
    pending.remove(node);
  }

  public void syncNow(VaultNode node) throws FsException {
    syncNow(List.of(node));
  }

  public void syncWithAncestors(VaultNode node) throws FsException {
    List<VaultNode> line = new ArrayList<>();
    for (VaultNode step = node; step != null; step = step.parent()) {
      line.add(step);
      if (step instanceof DirectoryNode directory) {
        syncRecords(directory);
      }
    }
    syncNow(line);
  }

  public void syncEntriesOf(DirectoryNode directory) throws FsException {
    syncNow(pending.keySet().stream().filter(node -> node.parent() == directory).toList());
  }

  @SuppressWarnings("ReferenceEquality")
  private void syncNow(Collection<VaultNode> nodes) throws FsException {
    Set<String> paths = new LinkedHashSet<>();
    Map<VaultNode, List<String>> taken = new HashMap<>();
    for (VaultNode node : nodes) {
      List<String> own = pending.get(node);
      if (own != null) {
        taken.put(node, own);
        paths.addAll(own);
      }
    }
    ParallelCalls.forEach(List.copyOf(paths), this::sync);
    // What was deferred meanwhile is in a new list, and stays due.
    taken.forEach(
        (node, synced) ->
            pending.computeIfPresent(node, (same, now) -> now == synced ? null : now));
  }

  private void sync(String path) throws FsException {
    try {
      store.sync(path);
    } catch (FsException e) {
      // A path that was removed, or that a chmod has made inaccessible, cannot be synced.
      e.rethrowUnless(Errno.ENOENT, Errno.ENOTDIR, Errno.EACCES);
      probe.requireIfDue(); // With its storage gone, a path only seems to have been removed.
    }
  }

  private void syncAll() throws FsException {
    syncNow(List.copyOf(pending.keySet()));
    for (String folder : List.copyOf(movedOutOf)) {
      movedOutOf.remove(folder);
      try {
        sync(folder);
      } catch (FsException e) {
        movedOutOf.add(folder);
        throw e;
      }
    }
    for (DirectoryNode directory : List.copyOf(records.keySet())) {
      syncRecords(directory);
    }
  }

  private void syncAllQuietly() {
    Cleanup.runOrLog(this::syncAll, Level.WARNING, "Could not sync new entries: ");
  }

  public void close() throws FsException {
    background.stop();
    syncAll();
  }
}
