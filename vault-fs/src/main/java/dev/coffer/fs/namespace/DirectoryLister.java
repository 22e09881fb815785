package dev.coffer.fs.namespace;

import dev.coffer.fs.content.ChunkPipeline;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.layout.Listing.Item;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.Events;
import dev.coffer.fs.node.Events.EntryEvent;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Name;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Lists directories. It finds each entry's node on the way, because most programs ask for those
 * next, one by one, which on slow storage would take far longer.
 */
public final class DirectoryLister {
  /** How far {@link #refreshEvents} goes into the tree. */
  private static final int SWEEP_ENTRIES = 2000;

  /** A stored directory's size roughly tells how many entries it has. */
  private static final long LARGE_FOLDER = 1 << 20;

  private static final long SWEEP_NANOS = Duration.ofMillis(300).toNanos();
  private static final long SLOW_NANOS = Duration.ofMillis(100).toNanos();
  private static final int MAX_RENEWED = 4096;

  private final Store store;
  private final ChunkPipeline pipeline;
  private final Leases leases;
  private final NodeTable nodes;
  private final Revalidator revalidator;
  private final Events events;
  private final NodeFinder finder;
  private final Spellings spellings;
  private final MovedDirectories moves;

  /** Many programs list a directory twice in a row; {@code rm} first asks whether it is empty. */
  private volatile @Nullable RecentListing recent;

  private volatile @Nullable ListAhead ahead;

  public DirectoryLister(
      Store store,
      ChunkPipeline pipeline,
      Leases leases,
      NodeTable nodes,
      Revalidator revalidator,
      Events events,
      NodeFinder finder,
      Spellings spellings,
      MovedDirectories moves) {
    this.spellings = spellings;
    this.moves = moves;
    this.store = store;
    this.pipeline = pipeline;
    this.leases = leases;
    this.nodes = nodes;
    this.revalidator = revalidator;
    this.events = events;
    this.finder = finder;
  }

  /** As {@link dev.coffer.fs.volume.Volume#listAheadOfWalks}. */
  public synchronized void listAheadOfWalks() {
    if (ahead == null && leases.areGiven()) {
      ahead = new ListAhead(leases, this::readAhead);
    }
  }

  public List<Name> list(DirectoryNode directory) throws FsException {
    ListAhead walks = ahead;
    long start = System.nanoTime();
    RecentListing listing = listingOf(directory, walks == null ? null : walks.take(directory));
    if (walks != null) {
      walks.wasListed(listing.found(), System.nanoTime() - start);
    }
    return new ArrayList<>(listing.names());
  }

  private RecentListing listingOf(DirectoryNode directory, @Nullable RecentListing madeAhead)
      throws FsException {
    RecentListing listing =
        directory.withReadLock(
            () -> readUnlessCurrent(directory, madeAhead != null ? madeAhead : recent));
    recent = listing.names().size() > MAX_RENEWED ? null : listing;
    return listing;
  }

  private @Nullable RecentListing readAhead(DirectoryNode directory) {
    try {
      if (directory.snapshot.size() >= LARGE_FOLDER) {
        return null;
      }
      RecentListing listing = directory.withReadLock(() -> readUnlessCurrent(directory, null));
      if (leases.isStorageSlow()) {
        // A listing makes a FUSE mount drop the folder's attributes, which the walk will check.
        revalidator.newSnapshot(directory);
      }
      return listing;
    } catch (FsException | IllegalStateException failedOrLocked) {
      return null; // The program meets the error, if it gets that far.
    }
  }

  private RecentListing readUnlessCurrent(DirectoryNode directory, @Nullable RecentListing last)
      throws FsException {
    int changes = directory.changes();
    long expiry = leases.newExpiry();
    Stat folder = directory.snapshot.stat();
    if (directory.state == State.REMOVED) {
      return new RecentListing(directory, changes, folder, Leases.EXPIRED, List.of(), List.of());
    } else if (last != null
        && last.directory() == directory
        && last.changes() == changes
        && leases.holds(last.expiry())) {
      Stat now = store.statIfPresent(directory.folder);
      if (now == null) {
        expiry = Leases.EXPIRED;
      } else if (last.folder().changed().equals(now.changed())) {
        return last;
      } else {
        folder = now;
      }
    }
    Queue<VaultNode> found = new ConcurrentLinkedQueue<>();
    List<Name> names = read(directory, found);
    return new RecentListing(directory, changes, folder, expiry, names, List.copyOf(found));
  }

  private List<Name> read(DirectoryNode directory, Queue<VaultNode> found) throws FsException {
    finder.requireContent(directory);
    List<Name> names = Collections.synchronizedList(new ArrayList<>());
    Queue<EntryEvent> problems = new ConcurrentLinkedQueue<>();
    long start = System.nanoTime();
    Listing listing =
        finder.readListing(
            directory,
            item -> {
              names.add(Name.of(item.name()));
              try {
                VaultNode node = finder.preload(directory, item);
                if (node != null && names.size() <= MAX_RENEWED) {
                  found.add(node);
                }
                Optional.ofNullable(eventTypeOf(item, node))
                    .ifPresent(kind -> problems.add(new EntryEvent(kind, item.name())));
              } catch (FsException e) {
                // The name is listed all the same, and whoever uses it meets the error.
                Event.Type type =
                    StorageErrors.isNotDownloaded(e)
                        ? Event.Type.NOT_DOWNLOADED
                        : Event.Type.DAMAGED;
                problems.add(new EntryEvent(type, item.name()));
              }
            });
    if (System.nanoTime() - start > SLOW_NANOS) {
      // The first leases would otherwise end before the listing has been used.
      found.forEach(revalidator::renewLeases);
    }
    listing
        .arriving()
        .forEach(name -> problems.add(new EntryEvent(Event.Type.NOT_DOWNLOADED, name)));
    if (!listing.foreign().isEmpty()) {
      problems.add(new EntryEvent(Event.Type.UNKNOWN_ENTRY, ""));
    }
    events.found(directory, problems);
    return spellings.asGiven(directory, new ArrayList<>(names));
  }

  private Event.@Nullable Type eventTypeOf(Item item, @Nullable VaultNode node) throws FsException {
    if (node instanceof FileNode file && file.incomplete) {
      return item.isNotDownloaded() ? Event.Type.NOT_DOWNLOADED : Event.Type.DAMAGED;
    } else if (node instanceof FileNode file
        && file.openFile == null
        && !pipeline.geometry.isPossible(file.snapshot.stat().size())) {
      return Event.Type.DAMAGED;
    } else if (node instanceof DirectoryNode directory && directory.contentMissing) {
      return Event.Type.NOT_DOWNLOADED;
    } else if (node instanceof DirectoryNode directory && moves.hasTwoNames(directory)) {
      return Event.Type.CONFLICT;
    } else if (item.original() == null) {
      return item.isNotDownloaded() ? Event.Type.NOT_DOWNLOADED : Event.Type.DAMAGED;
    }
    return item.entry().isCopy() ? Event.Type.CONFLICT : null;
  }

  /**
   * Checks again every file and directory that has an event. With {@code searches} it also lists
   * the top of the tree, to find new ones.
   */
  public void refreshEvents(boolean searches) {
    for (FileNode file : events.files()) {
      quietly(() -> revalidator.revalidateUnlessBusy(file));
    }
    long start = System.nanoTime();
    Set<DirectoryNode> seen = new LinkedHashSet<>(searches ? List.of(nodes.root) : List.of());
    seen.addAll(events.directories());
    Deque<DirectoryNode> queue = new ArrayDeque<>(seen);
    int[] entries = {0};
    for (int due = queue.size(); !queue.isEmpty(); due--) {
      DirectoryNode directory = queue.pop();
      boolean hasRoom =
          searches && entries[0] < SWEEP_ENTRIES && System.nanoTime() - start < SWEEP_NANOS;
      if (due <= 0 && !(hasRoom && directory.snapshot.size() < LARGE_FOLDER)) {
        continue;
      }
      quietly(
          () -> {
            for (Name name : listingOf(directory, null).names()) {
              entries[0]++;
              VaultNode known = nodes.child(directory, name.text());
              if ((known != null ? known : nodes.child(directory, name.composed()))
                      instanceof DirectoryNode child
                  && seen.add(child)) {
                queue.addLast(child);
              }
            }
          },
          () -> events.found(directory, List.of()));
    }
  }

  public void close() {
    Optional.ofNullable(ahead).ifPresent(ListAhead::close);
  }

  private static void quietly(Cleanup.Step look) {
    quietly(look, () -> {});
  }

  /** Runs a check and ignores its failure: the node is gone, or its parent's listing reports it. */
  private static void quietly(Cleanup.Step look, Runnable otherwise) {
    try {
      look.run();
    } catch (FsException e) {
      otherwise.run();
    }
  }
}
