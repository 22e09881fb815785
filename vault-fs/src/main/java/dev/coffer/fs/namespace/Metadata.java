package dev.coffer.fs.namespace;

import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Snapshot;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.open.OpenFile;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Reads and sets modes, owners and times. The format stores none: they are those of the stored file
 * or content folder. Dirty data is stored first, so that storing it later cannot move the mtime.
 */
public record Metadata(Store store, Leases leases, Revalidator revalidator, OpenFiles openFiles) {
  private static final int LINK_MODE = 0777;
  private static final Duration BUSY_FILE_WAIT = Duration.ofMillis(200);

  public Attributes attributes(VaultNode node, boolean stores) throws FsException {
    if (node instanceof DirectoryNode directory) {
      Snapshot snapshot = revalidator.currentSnapshot(directory);
      return describe(node, snapshot, snapshot.size());
    }
    FileNode file = (FileNode) node;
    OpenFile open = OpenFile.of(file);
    if (stores && open != null && open.isDirty() && file.isLive()) {
      try {
        // A long truncate holds the lock for minutes, and must not hold up a listing.
        Locks.ifFreeWithin(file.lock.writeLock(), BUSY_FILE_WAIT, () -> openFiles.flush(file));
      } catch (FsException e) {
        // The data stays dirty, and the error is for the file's writer to meet.
      }
    }
    if (!leases.holds(file.snapshot.expiry())) {
      revalidator.revalidateUnlessBusy(file);
    }
    if (file.state == State.OUTDATED && open == null) {
      throw new FsException(Errno.ESTALE);
    }
    Snapshot snapshot = file.snapshot;
    return describe(file, snapshot, open != null ? open.size() : snapshot.size());
  }

  private Attributes describe(VaultNode node, Snapshot snapshot, long size) {
    Stat stat = snapshot.stat();
    boolean incomplete = node instanceof FileNode file && file.incomplete;
    long inode = node instanceof FileNode file ? inodeOf(file, stat) : stat.inode();
    return new Attributes(
        node.kind(),
        inode != 0 ? inode : node.id(),
        size,
        node.kind() == Kind.LINK ? LINK_MODE : incomplete ? stat.mode() & 0666 : stat.mode(),
        linksOf(node, stat),
        stat.uid(),
        stat.gid(),
        stat.accessed(),
        stat.modified(),
        stat.changed(),
        stat.created(),
        leases.left(snapshot.expiry()));
  }

  private static long inodeOf(FileNode file, Stat stat) {
    if (file.openFile == null) {
      file.shownInode = stat.inode();
    }
    return file.shownInode;
  }

  private static int linksOf(VaultNode node, Stat stat) {
    if (node.state == State.REMOVED) {
      return 0;
    }
    return node instanceof FileNode file && stat.isFile() ? file.namesIn(stat) : 1;
  }

  public void setMode(VaultNode node, int mode) throws FsException {
    if (node.kind() == Kind.LINK) {
      throw new FsException(Errno.ENOTSUP);
    }
    set(
        node,
        path -> store.setMode(path, mode & 07777),
        was -> with(was, mode & 07777, was.uid(), was.gid(), was.accessed(), was.modified()));
  }

  public void setOwner(VaultNode node, int uid, int gid) throws FsException {
    set(
        node,
        path -> store.setOwner(path, uid, gid),
        was ->
            with(
                was,
                was.mode(),
                uid == Store.UNSET ? was.uid() : uid,
                gid == Store.UNSET ? was.gid() : gid,
                was.accessed(),
                was.modified()));
  }

  public void setTimes(VaultNode node, Times times) throws FsException {
    set(
        node,
        path -> store.setTimes(path, withAccessTime(node, times)),
        was ->
            with(
                was,
                was.mode(),
                was.uid(),
                was.gid(),
                Objects.requireNonNullElse(times.accessed(), was.accessed()),
                Objects.requireNonNullElse(times.modified(), was.modified())));
  }

  /** Saves the store a {@code stat} to keep the atime, since a file was revalidated just before. */
  private static Times withAccessTime(VaultNode node, Times times) {
    return node instanceof FileNode && times.accessed() == null && times.modified() != null
        ? new Times(node.snapshot.stat().accessed(), times.modified(), times.created())
        : times;
  }

  public Principals principals(VaultNode node) throws FsException {
    return node.withReadLock(
        () -> {
          if (node instanceof FileNode file && !revalidator.revalidateIfExpired(file)) {
            throw new FsException(Errno.ESTALE);
          }
          return store.principals(node.storedPath());
        });
  }

  public void setPrincipals(VaultNode node, Principals principals) throws FsException {
    set(node, path -> store.setPrincipals(path, principals), was -> was);
  }

  /** Applies {@code setter}, or {@code inMemory} to a removed node, which has no path to set. */
  private void set(VaultNode node, FsConsumer<String> setter, UnaryOperator<Stat> inMemory)
      throws FsException {
    try (var unused = node.lockToChange()) {
      if (node.state == State.REMOVED) {
        Snapshot was = node.snapshot;
        node.snapshot = new Snapshot(inMemory.apply(was.stat()), was.size(), was.expiry());
      } else if (node instanceof FileNode file) {
        setOnFile(file, setter);
      } else {
        setOnDirectory((DirectoryNode) node, setter);
      }
    }
  }

  private void setOnFile(FileNode file, FsConsumer<String> setter) throws FsException {
    if (file.incomplete) {
      throw file.incompleteError();
    }
    OpenFile open = OpenFile.of(file);
    boolean wasDirty = open != null && open.isDirty();
    openFiles.flush(file);
    // A flush has just revalidated the file.
    if (wasDirty ? !file.isLive() : !revalidator.revalidate(file)) {
      throw new FsException(Errno.ESTALE);
    }
    openFiles.reopenToFixTimes(file);
    setter.accept(file.storedPath());
    revalidator.acceptOwnChange(file, file.snapshot.size());
  }

  private void setOnDirectory(DirectoryNode directory, FsConsumer<String> setter)
      throws FsException {
    // Setting a mode follows links, so make sure that none has taken the folder's place.
    if (directory.contentMissing || !StoredFiles.isFolder(store, directory.folder)) {
      throw new FsException(directory.contentMissing ? Errno.EIO : Errno.ESTALE);
    }
    try {
      setter.accept(directory.folder);
    } finally {
      directory.changed(); // First, so that no stat from before the change renews the mode.
      directory.modeExpiry = Leases.EXPIRED;
    }
  }

  private static Stat with(
      Stat was, int mode, int uid, int gid, Instant accessed, Instant modified) {
    return new Stat(
        was.type(),
        was.key(),
        was.inode(),
        was.size(),
        was.links(),
        mode,
        uid,
        gid,
        accessed,
        modified,
        Instant.now(),
        was.created());
  }
}
