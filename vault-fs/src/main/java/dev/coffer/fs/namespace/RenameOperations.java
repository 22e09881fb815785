package dev.coffer.fs.namespace;

import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.volume.Name;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Rename: takes the locks, applies the rules of POSIX, and keeps the records in step.
 *
 * @param acrossDirectories keeps the tree's shape still while a rename checks that it makes no loop
 */
public record RenameOperations(
    Revalidator revalidator,
    DeferredSyncs deferredSyncs,
    LockedNames names,
    NodeFinder finder,
    OpenFiles openFiles,
    ConflictRenamer conflictRenamer,
    EntryRenamer renamer,
    Spellings spellings,
    MovedDirectories moves,
    ReentrantLock acrossDirectories) {

  public void rename(DirectoryNode from, Name name, DirectoryNode to, Name newName, boolean replace)
      throws FsException {
    withLocks(
        from, to, () -> renameLocked(from, name, to, newName, replace, /* isDeleted= */ false));
  }

  /** Renames a file whose loss would be no worse than the deletion that was asked for. */
  public void moveDeleted(DirectoryNode from, Name name, DirectoryNode to, Name newName)
      throws FsException {
    withLocks(
        from,
        to,
        () -> renameLocked(from, name, to, newName, /* replace= */ false, /* isDeleted= */ true));
  }

  public void exchange(DirectoryNode here, Name name, DirectoryNode there, Name otherName)
      throws FsException {
    withLocks(here, there, () -> exchangeLocked(here, name, there, otherName));
  }

  private VaultNode exchangeLocked(
      DirectoryNode here, Name name, DirectoryNode there, Name otherName) throws FsException {
    VaultNode one = names.existing(here, name);
    VaultNode other = names.existing(there, otherName);
    if (one == other) {
      return one;
    }
    checkMovable(one, here, null, there);
    checkMovable(other, there, null, here);
    moves.requireNotSharedByTwoNames(one, here, there);
    moves.requireNotSharedByTwoNames(other, there, here);
    conflictRenamer.prepareToChange(names.locationOf(one, here, name), one);
    conflictRenamer.prepareToChange(names.locationOf(other, there, otherName), other);
    Location first = names.locationOf(one, here, name);
    Location second = names.locationOf(other, there, otherName);
    if (here != there) {
      deferredSyncs.noteMoveOutOf(here);
      deferredSyncs.noteMoveOutOf(there);
    }
    try (var unused = lockFiles(one, other)) {
      beforeExchange(names.switchToName(one, here, name), second);
      beforeExchange(names.switchToName(other, there, otherName), first);
      renamer.exchange(one, other);
      afterExchange(one, first);
      afterExchange(other, second);
    }
    return one;
  }

  private static Locks.Held lockFiles(VaultNode one, VaultNode other) {
    boolean isFile = one instanceof FileNode;
    VaultNode second = isFile ? other : one;
    return lockBoth(isFile ? one : other, second instanceof FileNode ? second : null);
  }

  private void beforeExchange(VaultNode node, Location destination) throws FsException {
    if (node instanceof DirectoryNode directory) {
      Cleanup.bestEffort(() -> moves.beforeMove(directory, destination));
    } else {
      flushBeforeMove((FileNode) node);
    }
  }

  private void afterExchange(VaultNode node, Location origin) {
    if (node instanceof FileNode file) {
      Cleanup.bestEffort(() -> revalidator.acceptOwnChange(file, file.snapshot.size()));
    } else {
      Cleanup.bestEffort(() -> moves.afterLeaving((DirectoryNode) node, origin.entry()));
    }
  }

  private void withLocks(DirectoryNode from, DirectoryNode to, FsCall<VaultNode> rename)
      throws FsException {
    if (from == to) {
      names.change(from, rename);
      return;
    }
    acrossDirectories.lock();
    try {
      boolean fromFirst = from.contains(to) || (!to.contains(from) && from.id() < to.id());
      names.change(fromFirst ? from : to, () -> names.change(fromFirst ? to : from, rename));
    } finally {
      acrossDirectories.unlock();
    }
  }

  /** The caller holds the write locks of both directories. */
  private VaultNode renameLocked(
      DirectoryNode from,
      Name name,
      DirectoryNode to,
      Name newName,
      boolean replace,
      boolean isDeleted)
      throws FsException {
    VaultNode source = names.existing(from, name);
    VaultNode target = finder.find(to, newName);
    boolean isRespelling =
        from == to && !name.equals(newName) && name.composed().equals(newName.composed());
    if (target == source && isRespelling) {
      spellings.set(names.locationOf(source, from, name), newName);
      return source;
    } else if (target != null && !replace) {
      throw new FsException(Errno.EEXIST);
    } else if (target == source) {
      return source;
    }
    checkMovable(source, from, target, to);
    moves.requireNotSharedByTwoNames(source, from, to);
    if (target instanceof DirectoryNode replaced && moves.hasTwoNames(replaced)) {
      throw new FsException(Errno.EBUSY);
    }

    conflictRenamer.prepareToChange(names.locationOf(source, from, name), source);
    if (target != null) {
      conflictRenamer.prepareToChange(names.locationOf(target, to, newName), target);
    }
    Location origin = names.locationOf(source, from, name);
    Location destination =
        target != null ? names.locationOf(target, to, newName) : names.newLocation(to, newName);
    if (source instanceof DirectoryNode directory) {
      Cleanup.bestEffort(() -> moves.beforeMove(directory, destination));
    }

    try (var unused = lockBoth(source, target)) {
      if (source instanceof FileNode file) {
        flushBeforeMove(names.switchToName(file, from, name));
      }
      if (from != to && !isDeleted) {
        deferredSyncs.noteMoveOutOf(from);
      }
      renamer.rename(
          source,
          destination,
          target == null ? null : names.switchToName(target, to, newName),
          replace);
      if (source instanceof FileNode file) {
        Cleanup.bestEffort(() -> revalidator.acceptOwnChange(file, file.snapshot.size()));
      }
    }

    Cleanup.bestEffort(() -> spellings.remove(origin));
    if (target != null) {
      source.wasMadeDuringConflict = target.wasMadeDuringConflict;
      Cleanup.bestEffort(() -> spellings.set(destination, newName));
    }
    if (source instanceof DirectoryNode directory) {
      Cleanup.bestEffort(() -> moves.afterLeaving(directory, origin.entry()));
    }
    if (target instanceof DirectoryNode replaced) {
      Cleanup.bestEffort(() -> spellings.removeAll(replaced));
      Cleanup.bestEffort(() -> moves.afterLeaving(replaced, destination.entry()));
    }
    return source;
  }

  /**
   * Locks the target, and the source if that is a file. Files are locked in the order of their ids,
   * since other directories may hold hard links to the same two.
   */
  private static Locks.Held lockBoth(VaultNode source, @Nullable VaultNode target) {
    if (source instanceof DirectoryNode) {
      return target == null ? () -> {} : target.lockToChange();
    } else if (target == null) {
      return source.lockToChange();
    }
    Locks.Held first = (source.id() < target.id() ? source : target).lockToChange();
    Locks.Held second = (source.id() < target.id() ? target : source).lockToChange();
    return () -> {
      second.close();
      first.close();
    };
  }

  /** A save by rename must not put a file whose data is still in memory over the old version. */
  private void flushBeforeMove(FileNode file) throws FsException {
    Location before = file.requireLocation();
    openFiles.flush(file);
    if (!file.isLive() || !file.requireLocation().equals(before)) {
      throw new FsException(Errno.ESTALE);
    }
  }

  private static void checkMovable(
      VaultNode source, DirectoryNode from, @Nullable VaultNode target, DirectoryNode to)
      throws FsException {
    if (source instanceof DirectoryNode directory && directory.contains(to)) {
      throw new FsException(Errno.EINVAL);
    } else if (target instanceof DirectoryNode directory && directory.contains(from)) {
      throw new FsException(Errno.ENOTEMPTY);
    } else if (source instanceof DirectoryNode && target instanceof FileNode) {
      throw new FsException(Errno.ENOTDIR);
    } else if (source instanceof FileNode && target instanceof DirectoryNode) {
      throw new FsException(Errno.EISDIR);
    } else if (source instanceof FileNode file && file.incomplete) {
      throw file.incompleteError();
    } else if (target instanceof FileNode file && file.incomplete && file.entry().isCopy()) {
      throw file.incompleteError();
    }
  }

  /** Gives a conflict copy a regular entry. Some sync clients never upload their own copies. */
  public void makeRegular(VaultNode copy, String spelling) throws FsException {
    DirectoryNode directory = copy.requireLocation().parent();
    names.change(
        directory,
        () -> {
          conflictRenamer.makeRegular(directory, names.requireUnmoved(copy, directory), spelling);
          return copy;
        });
  }
}
