package dev.coffer.fs.namespace;

import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Name;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * On slow storage, renews the leases of the names that a program is likely to look up next: the
 * directories of the path that it works in, and the next files of a listing that it goes through.
 * It opens no file of the user's, and starts nothing unless a program uses a name.
 */
public final class LookupsAhead {
  /** Bounds the memory for listings. The oldest are dropped first. */
  private static final int MAX_NAMES = 20_000;

  /** How many names are renewed one by one. A prediction is of use only within one lease. */
  private static final int AHEAD = 4;

  /** How many are renewed after one listing, and the largest directory that is listed for that. */
  private static final int BATCH = 48;

  private static final int MAX_LISTED_AGAIN = 256;

  /** How long before a lease ends that listing begins. */
  private static final long BATCH_LEAD_NANOS = Leases.USUAL.toNanos() / 5;

  private final Leases leases;
  private final NodeTable nodes;
  private final Revalidator revalidator;
  private final NodeFinder finder;

  /** By the directory's node id, the least recently used first. Guarded by this. */
  private final Map<Long, ListedNames> listings = new LinkedHashMap<>(16, 0.75f, true);

  private int listedNames;

  public LookupsAhead(Leases leases, NodeTable nodes, Revalidator revalidator, NodeFinder finder) {
    this.leases = leases;
    this.nodes = nodes;
    this.revalidator = revalidator;
    this.finder = finder;
  }

  /** Takes a listing of slow storage. */
  public synchronized void afterListing(DirectoryNode directory, List<Name> names) {
    if (names.size() > MAX_NAMES || !leases.areGiven()) {
      return;
    }
    ListedNames old = listings.put(directory.id(), new ListedNames(names));
    listedNames += 1 + names.size() - (old == null ? 0 : 1 + old.size());
    for (Iterator<ListedNames> oldest = listings.values().iterator(); listedNames > MAX_NAMES; ) {
      listedNames -= 1 + oldest.next().size();
      oldest.remove();
    }
  }

  private synchronized @Nullable ListedNames listingOf(DirectoryNode directory) {
    return listings.get(directory.id());
  }

  public void afterLookup(DirectoryNode directory, Name name, @Nullable VaultNode found) {
    if (found instanceof DirectoryNode child) {
      child.wasLookedUp = true;
    }
    beforeUse(directory, name.text());
  }

  /** Notes any other use of a name, for which the kernel may have needed no lookup. */
  public void beforeUse(DirectoryNode directory, String name) {
    if (!leases.isStorageSlow()) {
      return;
    }
    for (DirectoryNode step = directory; step != nodes.root && step != null; step = step.parent()) {
      renewIfInUse(step);
    }
    renewAttributes(directory);
    renewAttributes(nodes.root);
    ListedNames listing = listingOf(directory);
    if (listing == null) {
      return;
    }
    boolean isBatch = listing.isBeingEmptied && listing.size() <= MAX_LISTED_AGAIN;
    List<FileNode> expected = new ArrayList<>();
    for (String next :
        listing.expectedAfter(name, isBatch ? BATCH : AHEAD, each -> inodeOf(directory, each))) {
      // Revalidating an open file may read its content.
      if (nodes.child(directory, next) instanceof FileNode file
          && file.openFile == null
          && !file.incomplete) {
        expected.add(file);
      }
    }
    if (!isBatch || expected.size() <= AHEAD) {
      expected.forEach(this::renewIfDue);
    } else if (leases.left(expected.get(AHEAD).nameExpiry) < BATCH_LEAD_NANOS) {
      leases.renewals.start(listing, () -> renewTogether(directory, expected));
    }
  }

  /** As {@link #beforeUse}, for a name that is about to be removed. */
  public void beforeRemoval(DirectoryNode directory, String name) {
    ListedNames listing = leases.isStorageSlow() ? listingOf(directory) : null;
    if (listing != null) {
      listing.isBeingEmptied = true;
    }
    beforeUse(directory, name);
  }

  /**
   * The system lets no lookup run beside a removal in the same folder, so each would cost the
   * program a round trip. A network mount answers them from its cache after one listing.
   */
  private void renewTogether(DirectoryNode directory, List<FileNode> files) throws FsException {
    finder.store().list(directory.folder);
    for (FileNode file : files) {
      if (file.openFile == null) {
        revalidator.revalidateUnlessBusy(file);
      }
    }
  }

  private long inodeOf(DirectoryNode directory, String name) {
    VaultNode node = nodes.child(directory, name);
    return node == null ? 0 : node.snapshot.stat().inode();
  }

  private void renewAttributes(DirectoryNode directory) {
    if (leases.holds(directory.modeExpiry) && leases.isDueForRenewal(directory.modeExpiry)) {
      leases.renewals.start(directory, () -> revalidator.newSnapshot(directory));
    }
  }

  /** A program looks up no directory above its working directory, so those are left to expire. */
  private void renewIfInUse(DirectoryNode directory) {
    if (directory.wasLookedUp && leases.isDueForRenewal(directory.nameExpiry)) {
      directory.wasLookedUp = false;
      leases.renewals.start(directory, () -> renew(directory));
    }
  }

  private void renew(DirectoryNode directory) throws FsException {
    finder.findAgain(directory);
    if (directory.isLive()) {
      revalidator.newSnapshot(directory);
    }
  }

  private void renewIfDue(FileNode file) {
    if (leases.isDueForRenewal(file.nameExpiry)) {
      leases.renewals.start(file, () -> revalidator.revalidateUnlessBusy(file));
    }
  }
}
