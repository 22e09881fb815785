package dev.coffer.fs.node;

import dev.coffer.fs.content.StoredContent;
import dev.coffer.fs.node.VaultNode.Snapshot;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.TemporaryChmod;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.support.StorageProbe;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a sync client or another device has changed a stored file. A new file key (the
 * storage's identity of a file, such as its inode number), size, mtime or ctime is only a reason to
 * look, because storage sets times late, rounds them, and makes inode numbers up. An open file is
 * then judged by its content. The caller holds the file's lock, at least for reading.
 */
public record Revalidator(Store store, NodeTable nodes, Leases leases, StorageProbe probe) {

  public static boolean sameContent(Stat before, Stat now) {
    return sameObject(before, now)
        && before.size() == now.size()
        && before.modified().equals(now.modified());
  }

  public static boolean sameObject(Stat before, Stat now) {
    return before.type() == now.type() && Objects.equals(before.key(), now.key());
  }

  /** As {@link #revalidate}, but makes no storage call while the node's lease holds. */
  public boolean revalidateIfExpired(FileNode file) throws FsException {
    return leases.holds(file.snapshot.expiry()) ? file.isLive() : revalidate(file);
  }

  /** Looks at the store, outdates the node if it has changed, and tells whether it is live. */
  public boolean revalidate(FileNode file) throws FsException {
    if (!file.isLive()) {
      return false;
    }
    Snapshot known = file.snapshot;
    Stat now = statOf(file);
    boolean looksUnchanged =
        now != null
            && sameContent(known.stat(), now)
            && now.changed().equals(known.stat().changed());
    if (now == null || !(looksUnchanged || staysTheSameNode(file, now))) {
      return markOutdated(file);
    }
    OpenState open = file.openFile;
    if (open != null) {
      open.content().confirmReads();
    }
    renew(file, now, known.size());
    return true;
  }

  /** Judges a file whose stat has changed, although we have not just written to it. */
  private boolean staysTheSameNode(FileNode file, Stat now) throws FsException {
    Stat before = file.snapshot.stat();
    file.dropCachedContent();
    OpenState open = file.openFile;
    if (open == null) {
      // Nothing depends on a closed file's content, but the kernel may append at the old size.
      return file.incomplete
          ? sameContent(before, now)
          : before.size() == now.size() && mayBeSameObject(file, now);
    }
    return now.isFile()
        && hasSameContent(file, open, now, /* wasJustWritten= */ false)
        && (before.size() == now.size() || unlessGone(open.content()::explainsNewSize));
  }

  /** The names of a hard-linked file share a node by its key, so there a new key is a new node. */
  private static boolean mayBeSameObject(FileNode file, Stat now) {
    return sameObject(file.snapshot.stat(), now)
        || (now.isFile() && !file.incomplete && !file.isLinked() && now.links() <= 1);
  }

  private boolean hasSameContent(FileNode file, OpenState open, Stat now, boolean wasJustWritten)
      throws FsException {
    StoredContent content = open.content();
    if (sameObject(file.snapshot.stat(), now)) {
      return unlessGone(() -> content.isUnchanged(open.dirtyIndices()));
    }
    return unlessGone(
        () ->
            content.adoptIfSame(
                TemporaryChmod.open(store, file.storedPath(), open.isWritable()),
                open.dirtyIndices(),
                wasJustWritten));
  }

  /** Answers no for a file that has gone meanwhile, or that NFS no longer lets us read. */
  private boolean unlessGone(FsCall<Boolean> question) throws FsException {
    return probe.unlessGone(question, false);
  }

  /**
   * Caches the stat that our own change has left. If the file was replaced meanwhile, the node is
   * outdated instead.
   */
  public void acceptOwnChange(FileNode file, long size) throws FsException {
    acceptOwnChange(file, size, /* wasJustWritten= */ false);
  }

  public void acceptOwnChange(FileNode file, long size, boolean wasJustWritten) throws FsException {
    if (file.isLive()) {
      Stat now = statOf(file);
      if (now != null
          && (sameObject(file.snapshot.stat(), now)
              || hasOnlyANewInode(file, now, wasJustWritten))) {
        renew(file, now, size);
      } else {
        markOutdated(file);
      }
    }
  }

  private boolean hasOnlyANewInode(FileNode file, Stat now, boolean wasJustWritten)
      throws FsException {
    OpenState open = file.openFile;
    if (open == null || !wasJustWritten) {
      return staysTheSameNode(file, now);
    }
    return now.isFile() && hasSameContent(file, open, now, /* wasJustWritten= */ true);
  }

  /**
   * Returns the file's stat, or null once it has no name. If another program has removed the name
   * that the node uses, the node switches to another hard link.
   */
  private @Nullable Stat statOf(FileNode file) throws FsException {
    VaultNode.Location at = file.requireLocation();
    Stat stat = store.statIfPresent(file.storedPath());
    if (stat == null) {
      probe.require();
    } else if (sameObject(file.snapshot.stat(), stat)) {
      return file.isAtStageLink() && file.namesIn(stat) == 0 ? null : stat;
    }
    VaultNode.Location other = otherNameOf(file);
    if (other != null) {
      // The journal's records name the old path, and so no longer protect this file.
      Cleanup.bestEffort(() -> store.sync(other.entry().payload(file.kind())));
      nodes.switchAwayFrom(file, at, other);
    }
    // Another reader may have switched the node to another name meanwhile.
    return file.requireLocation().equals(at) ? stat : statOf(file);
  }

  /** Returns a name besides its location that still leads to the file, if one is known. */
  public VaultNode.@Nullable Location otherNameOf(FileNode file) throws FsException {
    for (VaultNode.Location at; (at = nodes.anyOtherName(file)) != null; nodes.dropName(file, at)) {
      if (isStoredAt(file, at.entry().payload(file.kind()))) {
        return at;
      }
    }
    VaultNode.Location stageLink = file.stageLink;
    return stageLink != null && !file.isAtStageLink() && isStoredAt(file, stageLink.entry().path())
        ? stageLink
        : null;
  }

  private boolean isStoredAt(FileNode file, String path) throws FsException {
    Stat stat = store.statIfPresent(path);
    return stat != null && sameObject(file.snapshot.stat(), stat);
  }

  /**
   * As {@link #revalidate}, for a caller without the file's lock. It skips a file that is being
   * opened or written, since that may take as long as a download.
   */
  public boolean revalidateUnlessBusy(FileNode file) throws FsException {
    Locks.ifFreeWithin(file.lock.readLock(), Duration.ZERO, () -> revalidate(file));
    return file.isLive();
  }

  /**
   * Renews the leases if a stat that was just taken shows no change at all, and tells if it did.
   */
  public boolean confirm(FileNode file, Stat seen) {
    Stat known = file.snapshot.stat();
    boolean isSame =
        file.isLive()
            && seen.isFile()
            && sameContent(known, seen)
            && known.changed().equals(seen.changed());
    if (isSame) {
      renewLeases(file);
    }
    return isSame;
  }

  /** Starts anew the leases of a node that was seen a moment ago. */
  public void renewLeases(VaultNode node) {
    if (node.lock.readLock().tryLock()) {
      try {
        if (node instanceof DirectoryNode directory) {
          directory.renewLease(leases.newExpiry());
        } else {
          node.snapshot =
              new Snapshot(node.snapshot.stat(), node.snapshot.size(), leases.newExpiry());
        }
        nodes.renewNameLease(node);
      } finally {
        node.lock.readLock().unlock();
      }
    }
  }

  public void renew(FileNode file, Stat stat, long size) {
    file.snapshot = new Snapshot(stat, size, leases.newExpiry());
    file.nameExpiry = file.snapshot.expiry();
  }

  private boolean markOutdated(FileNode file) {
    nodes.detach(file, State.OUTDATED);
    return false;
  }

  /** Returns a directory's attributes, no older than a lease. It takes no lock. */
  public Snapshot currentSnapshot(DirectoryNode directory) throws FsException {
    Snapshot known = directory.snapshot;
    return leases.holds(known.expiry()) || directory.state == State.REMOVED
        ? known
        : newSnapshot(directory);
  }

  /** As {@link #currentSnapshot}, but always looks at the store. */
  public Snapshot newSnapshot(DirectoryNode directory) throws FsException {
    int changes = directory.changes();
    Snapshot known = directory.snapshot;
    Stat now = store.stat(directory.folder);
    if (now == null || !now.isFolder()) {
      if (directory.contentMissing) {
        return known;
      }
      throw new FsException(Errno.ESTALE);
    }
    Snapshot fresh = new Snapshot(now, now.size(), leases.newExpiry());
    directory.keepUnlessChangedSince(changes, fresh);
    return fresh;
  }
}
