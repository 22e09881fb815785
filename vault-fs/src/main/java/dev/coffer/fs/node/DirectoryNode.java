package dev.coffer.fs.node;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.node.VaultNode.Snapshot;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Kind;
import org.jspecify.annotations.Nullable;

/** A directory. It is identified by its id, so its content folder never changes. */
public final class DirectoryNode extends VaultNode {
  public final String directoryId;
  public final String folder;

  /** Set while the content folder is missing; the snapshot is then of the wrapper. */
  public volatile boolean contentMissing;

  /** A name is usually looked up just before it is made. */
  private volatile @Nullable EncryptedName lastEncrypted;

  /**
   * Until when the cached mode and group are valid. Adding an entry does not change them, so this
   * outlasts the snapshot's lease.
   */
  public volatile long modeExpiry = Leases.EXPIRED;

  /** What the last listing found besides regular entries. */
  public volatile Listing listing = Listing.NONE;

  public volatile long listingExpiry = Leases.EXPIRED;

  /**
   * Until when the known conflict copies are valid. Unlike {@link #listingExpiry} it outlasts our
   * own changes, which add no copies.
   */
  public volatile long conflictCopiesExpiry = Leases.EXPIRED;

  /** Whether a program has looked this directory up since its lease was last renewed early. */
  public volatile boolean wasLookedUp = true;

  /** The name that the last lookup did not find. */
  private volatile @Nullable Miss lastMiss;

  /** Counts our own changes, so that a stat which raced with one is not kept. Guarded by this. */
  private int changes;

  DirectoryNode(
      long id,
      Leases leases,
      @Nullable Location location,
      String directoryId,
      String folder,
      Stat stat) {
    super(id, leases, location, stat, stat.size());
    this.directoryId = directoryId;
    this.folder = folder;
  }

  private record EncryptedName(String spelling, Entry entry) {}

  private record Miss(String spelling, int changes, long expiry) {}

  /** Notes that the store lacks a name. The caller has held the lock since it looked. */
  public void noteMissing(String spelling, long expiry) {
    lastMiss = new Miss(spelling, changes(), expiry);
  }

  /** Tells whether a name was found missing a moment ago, with no change of our own since. */
  public boolean wasJustMissing(String spelling, Leases leases) {
    Miss miss = lastMiss;
    return miss != null
        && miss.spelling.equals(spelling)
        && miss.changes == changes()
        && leases.holds(miss.expiry);
  }

  /** Returns where a name in this directory is stored, whether it exists or not. */
  public Entry entryOf(Layout layout, String spelling) {
    EncryptedName last = lastEncrypted;
    if (last != null && last.spelling.equals(spelling)) {
      return last.entry;
    }
    Entry entry = layout.entry(directoryId, folder, spelling);
    lastEncrypted = new EncryptedName(spelling, entry);
    return entry;
  }

  public synchronized int changes() {
    return changes;
  }

  /** Ends the leases, after a change of our own. */
  public synchronized void changed() {
    listingExpiry = Leases.EXPIRED;
    expire();
  }

  public synchronized void expire() {
    changes++;
    snapshot = new Snapshot(snapshot.stat(), snapshot.size(), Leases.EXPIRED);
  }

  synchronized void keepUnlessChangedSince(int seenChanges, Snapshot fresh) {
    if (changes == seenChanges) {
      snapshot = fresh;
      modeExpiry = fresh.expiry();
    }
  }

  synchronized void renewLease(long expiry) {
    if (snapshot.expiry() != Leases.EXPIRED) {
      snapshot = new Snapshot(snapshot.stat(), snapshot.size(), expiry);
    }
  }

  /** Tells whether this is {@code other} or one of its ancestors. */
  public boolean contains(DirectoryNode other) {
    for (DirectoryNode step = other; step != null; step = step.parent()) {
      if (step == this) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String storedPath() {
    return folder;
  }

  @Override
  public Kind kind() {
    return Kind.DIRECTORY;
  }

  @Override
  public int contentVersion() {
    return 0;
  }
}
