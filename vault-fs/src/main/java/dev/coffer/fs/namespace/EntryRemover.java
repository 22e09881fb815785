package dev.coffer.fs.namespace;

import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.journal.JournalRecord;
import dev.coffer.fs.journal.Stage;
import dev.coffer.fs.layout.ContentFolders;
import dev.coffer.fs.layout.DuplicateFolders;
import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.layout.Quarantine;
import dev.coffer.fs.layout.Wrapper;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.OpenFileRules;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.xattr.XattrManager;
import java.util.List;
import java.util.function.Predicate;

/**
 * The storage steps that remove an entry. One rename moves the entry to the stage, where it is then
 * deleted. The caller holds the write locks of the node and its parent.
 */
public record EntryRemover(
    Store store,
    NodeTable nodes,
    Revalidator revalidator,
    DeferredSyncs deferredSyncs,
    Journal journal,
    DuplicateFolders duplicateFolders,
    Stage stage,
    ContentFolders folders,
    XattrManager xattrs,
    HardLinks links,
    Predicate<String> madeBeforeCrash) {

  void unlink(FileNode file) throws FsException {
    withNameRemoval(file, () -> removeEntry(file));
  }

  private void removeEntry(FileNode file) throws FsException {
    journal.beforeRenameOrRemove(file.storedPath());
    if (file.incomplete) {
      setAside(file.entry());
    } else if (file.hasWrapper()) {
      withOpenFileMovedAway(file, () -> removeWrapped(file, () -> {}));
    } else if (isOpenAndInTheWay(file)) {
      unlessFull(
          () -> file.removeAtClose.add(stage.takeOut(file.storedPath())),
          () -> store.remove(file.storedPath()));
    } else if (store.openFileRules() == OpenFileRules.UNRELIABLE_UNLINK && file.wasJustClosed()) {
      removeThroughStage(file.storedPath());
    } else {
      store.remove(file.entry().path());
    }
  }

  /**
   * Removes a file under a path that is never used again. If rclone removes a file while it is
   * closing it, a record can stay in its cache under that path. It then never uploads the content
   * of a folder of the same name.
   */
  private void removeThroughStage(String path) throws FsException {
    unlessFull(
        () -> {
          String slot = stage.takeOut(path);
          Cleanup.bestEffort(() -> store.remove(slot));
        },
        () -> store.remove(path));
  }

  /** Removes the link that {@link HardLinks} has put in the stage for a file that is now closed. */
  private void removeStageLink(FileNode file) throws FsException {
    VaultNode.Location stageLink = file.stageLink;
    if (stageLink == null) {
      return;
    }
    Cleanup.Step remove = () -> store.remove(stageLink.entry().path());
    try {
      if (revalidator.revalidate(file) && file.isAtStageLink()) {
        journal.beforeRenameOrRemove(file.storedPath());
        withNameRemoval(file, remove);
      } else {
        remove.run();
      }
    } finally {
      file.stageLink = null;
    }
    revalidator.revalidate(file);
  }

  /**
   * Removes only a file's payload. It is for a full disk, where the conflict copies in the same
   * wrapper cannot be moved out first.
   */
  void unlinkPayload(FileNode file) throws FsException {
    withNameRemoval(file, () -> store.remove(file.storedPath()));
    Cleanup.bestEffort(() -> Wrapper.removeIfVacant(store, file.entry().path()));
  }

  void removeDirectory(DirectoryNode directory) throws FsException {
    if (directory.contentMissing && madeBeforeCrash.test(directory.directoryId)) {
      // The folder was made here and lost with the power, so no sync client is about to deliver it.
      setAside(directory.entry());
      markRemoved(directory);
    } else {
      requireRemovable(directory);
      Cleanup.Step removeContent = () -> folders.remove(directory.folder, directory.directoryId);
      withNameRemoval(directory, () -> removeWrapped(directory, removeContent));
    }
  }

  void requireRemovable(DirectoryNode directory) throws FsException {
    // A content folder that has not arrived yet may hold anything.
    if (directory.contentMissing) {
      throw new FsException(Errno.ENOTEMPTY);
    }
    Cleanup.Step requireEmpty = () -> folders.requireEmpty(directory.folder);
    for (String duplicateFolder : duplicateFolders.findWhile(directory.folder, requireEmpty)) {
      if (!store.list(duplicateFolder).stream().allMatch(Listing::goesWithItsFolder)) {
        throw new FsException(Errno.ENOTEMPTY);
      }
    }
    deferredSyncs.syncMovesOutOf(directory);
  }

  /** What is left of a damaged entry may still help a repair. */
  private void setAside(Entry entry) throws FsException {
    String inner = entry.inner();
    String path = inner == null ? entry.path() : entry.path() + "/" + inner;
    if (inner != null || !Wrapper.removeIfVacant(store, path)) {
      unlessFull(() -> new Quarantine(store).put(path), () -> remove(path));
      Wrapper.removeIfVacant(store, entry.path());
    }
  }

  private boolean isOpenAndInTheWay(VaultNode node) {
    return node instanceof FileNode file
        && file.openFile != null
        && store.openFileRules().mustMoveOpenFiles();
  }

  /**
   * Runs a step that removes or replaces a node. If the file is open and the storage cannot handle
   * that, it is moved to the stage first.
   */
  void withOpenFileMovedAway(VaultNode node, Cleanup.Step step) throws FsException {
    if (isOpenAndInTheWay(node)) {
      withTargetInStage(node.storedPath(), step, ((FileNode) node).removeAtClose::add);
    } else {
      step.run();
    }
  }

  /**
   * Runs a step that renames something over a node's payload, and keeps that safe from a failure.
   */
  void withSafeTarget(VaultNode node, Cleanup.Step step) throws FsException {
    if (store.openFileRules() == OpenFileRules.SMB && !isOpenAndInTheWay(node)) {
      withTargetInStage(
          node.entry().payload(node.kind()), step); // Another client may have it open.
    } else {
      withOpenFileMovedAway(node, step);
    }
  }

  /** Removes what a file has left in the stage for as long as it was open. */
  public void afterLastClose(FileNode file) throws FsException {
    for (String path; (path = file.removeAtClose.poll()) != null; ) {
      ContentFolders.removeIfPresent(store, path);
    }
    removeStageLink(file);
  }

  /** Takes away one of two names that lead to the same directory, and leaves its content alone. */
  void removeNameOnly(DirectoryNode directory) throws FsException {
    new Quarantine(store).put(directory.entry().path());
    markRemoved(directory);
  }

  /**
   * Runs a step with what lies at {@code path} in the stage, and removes that if the step works.
   */
  void withTargetInStage(String path, Cleanup.Step step) throws FsException {
    withTargetInStage(path, step, this::remove);
  }

  private void withTargetInStage(String path, Cleanup.Step step, FsConsumer<String> disposal)
      throws FsException {
    String slot = stage.reserve();
    journal.withIntents(
        List.of(JournalRecord.intent(JournalRecord.Type.DISPLACE, path, slot)),
        () -> {
          store.rename(path, slot);
          try {
            step.run();
          } catch (FsException e) {
            Cleanup.undoAfter(e, () -> store.rename(slot, path));
            Cleanup.undoAfter(e, () -> store.sync(StoredFiles.parentOf(path)));
            throw e;
          }
        },
        () -> {
          if (store.stat(StoredFiles.parentOf(path)) != null) {
            store.sync(StoredFiles.parentOf(path));
          }
          disposal.accept(slot);
        });
  }

  private void remove(String path) throws FsException {
    if (StoredFiles.isFolder(store, path)) {
      Wrapper.remove(store, path);
    } else {
      store.remove(path);
    }
  }

  /** Runs {@code removeContent} while the wrapper is out of sight, and puts it back on failure. */
  private void removeWrapped(VaultNode node, Cleanup.Step removeContent) throws FsException {
    Entry entry = node.entry();
    String staged;
    try {
      staged = stage.takeOut(entry.path());
    } catch (FsException e) {
      StorageErrors.rethrowUnlessFullDisk(e);
      removeContent.run();
      Wrapper.remove(store, entry.path());
      return;
    }
    try {
      removeContent.run();
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> store.rename(staged, entry.path()));
      throw e;
    }
    Cleanup.bestEffort(() -> removeStaged(staged, node));
  }

  /** A directory's wrapper nearly always holds only its payload, and then needs no listing. */
  private void removeStaged(String wrapper, VaultNode node) throws FsException {
    if (node instanceof DirectoryNode && !node.entry().isShortened()) {
      ContentFolders.removeIfPresent(store, wrapper + "/" + Entry.payloadName(node.kind()));
      if (Cleanup.ignoring(() -> store.remove(wrapper), Errno.ENOTEMPTY)) {
        return;
      }
    }
    Wrapper.remove(store, wrapper);
  }

  /** Deleting is how room is made, so it must work without room for the stage or the journal. */
  private static void unlessFull(Cleanup.Step usual, Cleanup.Step onFullDisk) throws FsException {
    try {
      usual.run();
    } catch (FsException e) {
      StorageErrors.rethrowUnlessFullDisk(e);
      onFullDisk.run();
    }
  }

  /**
   * Runs a step that removes or replaces one of a node's names. If that was its last name, the node
   * is marked as removed and its extended attributes are deleted.
   */
  void withNameRemoval(VaultNode node, Cleanup.Step step) throws FsException {
    if (node instanceof FileNode file && file.isLinked()) {
      links.removeOneName(file, step);
      return;
    }
    XattrManager.Owned claim = xattrs.lookUpBeforeChange(node);
    step.run();
    markRemoved(node);
    xattrs.afterLastName(node, claim);
  }

  private void markRemoved(VaultNode node) {
    nodes.detach(node, State.REMOVED);
    deferredSyncs.forget(node);
  }
}
