package dev.coffer.fs.namespace;

import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.journal.JournalRecord;
import dev.coffer.fs.layout.ContentFolders;
import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Wrapper;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.xattr.XattrManager;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The storage steps that move an entry. However many steps there are, exactly one rename moves the
 * data, so after a crash it is under its old name or its new one. An intent in the journal lets
 * recovery tidy up the rest. The caller holds the write locks of both directories, of the target,
 * and of the source if that is a file.
 */
public record EntryRenamer(
    Store store,
    NodeTable nodes,
    DeferredSyncs deferredSyncs,
    Journal journal,
    ContentFolders folders,
    EntryCreator creator,
    EntryRemover remover,
    XattrManager xattrs) {

  /**
   * Moves an entry, and replaces the target if there is one.
   *
   * @param target null if the name was free when it was looked up
   * @param replace whether to replace what another host has put there since
   */
  void rename(VaultNode source, Location to, @Nullable VaultNode target, boolean replace)
      throws FsException {
    // Existing data must not come to depend on anything that a power loss could still take away.
    deferredSyncs.syncNow(source);
    if (to.parent() != source.parent()) {
      deferredSyncs.syncWithAncestors(to.parent());
    }
    journal.beforeRenameOrRemove(source.storedPath());
    XattrManager.Owned claim =
        source instanceof FileNode ? xattrs.lookUpBeforeChange(source) : null;
    if (target == null) {
      moveToFreeName(source, to.entry(), replace);
    } else {
      remover.withNameRemoval(target, () -> replace(source, target));
    }
    nodes.move(source, to);
    xattrs.afterMove(source, claim);
  }

  /**
   * Swaps two entries by one call, so a crash leaves nothing to recover. That takes two stored
   * things of one shape: whole entries with short names, or else payloads of the same kind.
   */
  void exchange(VaultNode one, VaultNode other) throws FsException {
    Location first = one.requireLocation();
    Location second = other.requireLocation();
    boolean swapsEntries = !first.entry().isShortened() && !second.entry().isShortened();
    if (!swapsEntries && one.kind() != other.kind()) {
      throw new FsException(Errno.EINVAL, "A long name can be exchanged only within one kind");
    }
    XattrManager.Owned firstClaim = prepareToExchange(one);
    XattrManager.Owned secondClaim = prepareToExchange(other);
    store.exchange(
        swapsEntries ? first.entry().path() : first.entry().payload(one.kind()),
        swapsEntries ? second.entry().path() : second.entry().payload(other.kind()));
    nodes.exchange(one, other);
    xattrs.afterMove(one, firstClaim);
    xattrs.afterMove(other, secondClaim);
    for (VaultNode node : List.of(one, other)) {
      if (!swapsEntries && node.hasWrapper()) {
        // An fsync of the directory does not reach into a wrapper, nor does its mtime follow one.
        store.sync(node.entry().path());
        Cleanup.bestEffort(() -> store.setTimes(node.entry().folder(), Times.modifiedNow()));
      }
    }
  }

  private XattrManager.@Nullable Owned prepareToExchange(VaultNode node) throws FsException {
    deferredSyncs.syncWithAncestors(node);
    journal.beforeRenameOrRemove(node.storedPath());
    if (node.kind() == Kind.FILE) {
      // Programs save in this way, and then delete the old version.
      Cleanup.ignoring(() -> store.sync(node.storedPath()), Errno.EACCES);
    }
    return node instanceof FileNode ? xattrs.lookUpBeforeChange(node) : null;
  }

  private void replace(VaultNode source, VaultNode target) throws FsException {
    deferredSyncs.syncNow(target);
    journal.beforeRenameOrRemove(target.storedPath());
    if (source.kind() == Kind.FILE) {
      // Otherwise a power loss could keep the rename, lose the new content, and leave neither.
      Cleanup.ignoring(() -> store.sync(source.storedPath()), Errno.EACCES);
    }
    if (target.kind() == source.kind() && !(target instanceof FileNode file && file.incomplete)) {
      remover.withSafeTarget(target, () -> replaceSameKind(source, target));
      return;
    }
    // A file and a link have different shapes in the store, so neither can be renamed over the
    // other.
    Entry to = target.entry();
    Cleanup.Step swap =
        () ->
            remover.withTargetInStage(
                to.path(), () -> moveToFreeName(source, to, /* replace= */ true));
    if (target.hasWrapper()) {
      remover.withOpenFileMovedAway(target, swap);
    } else {
      swap.run();
    }
  }

  private void moveToFreeName(VaultNode source, Entry to, boolean replace) throws FsException {
    Entry from = source.entry();
    Kind kind = source.kind();
    if (from.form() == Entry.Form.PLAIN && !to.isShortened()) {
      move(from.path(), to.path(), replace);
      return;
    }
    List<JournalRecord> intents = intentsToRemoveWrapper(source);
    if (to.isWrapperFor(kind)) {
      intents.add(JournalRecord.intent(JournalRecord.Type.VACATE, to.path(), ""));
    }
    runWithIntents(
        intents,
        () -> {
          if (to.isWrapperFor(kind)) {
            creator.emptyWrapper(to);
          }
          try {
            if (to.isWrapperFor(kind)) {
              store.sync(to.folder());
            }
            move(from.payload(kind), to.payload(kind), replace);
          } catch (FsException e) {
            Cleanup.undoAfter(e, () -> Wrapper.removeIfVacant(store, to.path()));
            throw e;
          }
        },
        () -> dropEmptiedWrapper(source, to));
  }

  private void move(String from, String to, boolean replace) throws FsException {
    if (replace) {
      store.rename(from, to);
    } else {
      creator.renameExclusive(from, to);
    }
  }

  private void replaceSameKind(VaultNode source, VaultNode target) throws FsException {
    Kind kind = source.kind();
    Entry to = target.entry();
    List<JournalRecord> intents = intentsToRemoveWrapper(source);
    if (target instanceof DirectoryNode directory) {
      remover.requireRemovable(directory);
      intents.add(
          JournalRecord.intent(
              JournalRecord.Type.REPLACE_DIRECTORY, to.payload(kind), directory.directoryId));
    }
    runWithIntents(
        intents,
        () -> store.rename(source.entry().payload(kind), to.payload(kind)),
        () -> {
          dropEmptiedWrapper(source, to);
          if (target instanceof DirectoryNode directory) {
            folders.remove(directory.folder, directory.directoryId);
            store.sync(StoredFiles.parentOf(directory.folder));
          }
        });
    if (target.hasWrapper()) {
      // Only the wrapper has changed, which leaves the parent's mtime as it was.
      Cleanup.bestEffort(() -> store.setTimes(to.folder(), Times.modifiedNow()));
    }
  }

  private static List<JournalRecord> intentsToRemoveWrapper(VaultNode source) {
    List<JournalRecord> intents = new ArrayList<>();
    if (source.hasWrapper()) {
      intents.add(JournalRecord.intent(JournalRecord.Type.VACATE, source.entry().path(), ""));
    }
    return intents;
  }

  private void runWithIntents(List<JournalRecord> intents, Cleanup.Step move, Cleanup.Step tidy)
      throws FsException {
    if (intents.isEmpty()) {
      move.run();
    } else {
      journal.withIntents(intents, move, tidy);
    }
  }

  /**
   * Removes the source's empty wrapper. The intent ends after this, so each step is synced,
   * beginning with the payload's arrival at {@code to}.
   */
  private void dropEmptiedWrapper(VaultNode source, Entry to) throws FsException {
    store.sync(to.isWrapperFor(source.kind()) ? to.path() : to.folder());
    if (source.hasWrapper()) {
      Wrapper.removeIfVacant(store, source.entry().path());
      store.sync(source.entry().folder());
    }
  }
}
