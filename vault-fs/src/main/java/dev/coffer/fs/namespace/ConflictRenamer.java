package dev.coffer.fs.namespace;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.layout.Listing.Item;
import dev.coffer.fs.layout.Quarantine;
import dev.coffer.fs.layout.SmallFiles;
import dev.coffer.fs.layout.Wrapper;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;

/**
 * Turns a sync client's conflict copies into regular entries, under the names that they are shown
 * by. That happens just before the user changes a copy, or an entry in the same wrapper, so unlink
 * and rename only ever meet regular entries. The caller holds the directory's write lock.
 */
public record ConflictRenamer(
    Store store,
    Layout layout,
    SmallFiles smallFiles,
    Leases leases,
    Revalidator revalidator,
    NodeFinder finder,
    EntryRenamer renamer,
    OpenFiles openFiles) {

  /**
   * Moves the conflict copies out of an entry's wrapper, before that entry is removed, replaced or
   * renamed.
   */
  void prepareToChange(Location at, VaultNode node) throws FsException {
    DirectoryNode directory = at.parent();
    // A second name of a directory would show once this one is gone, and lead to the same files.
    boolean mayHaveDuplicates =
        node instanceof DirectoryNode
            && (!leases.holds(directory.conflictCopiesExpiry)
                || !directory.listing.duplicates().isEmpty());
    if (mayHaveDuplicates) {
      moveCopiesOut(at, node);
      return;
    }
    Entry entry = at.entry();
    boolean isStub = entry.form() == Entry.Form.STUB;
    Wrapper wrapper =
        node.hasWrapperAt(at) && !isStub ? Wrapper.read(store, entry.path(), true) : null;
    if (isStub
        || (wrapper != null
            && wrapper.isNotDownloaded()
            && node instanceof FileNode file
            && file.incomplete)) {
      throw new FsException(Errno.EIO, "Not downloaded yet (stored as " + entry.path() + ")");
    }
    if (wrapper == null) {
      makeRegular(directory, node, at.spelling());
      return;
    }
    if (entry.isCopy() || !wrapper.copies().isEmpty()) {
      moveCopiesOut(at, node);
    }
  }

  private void moveCopiesOut(Location at, VaultNode node) throws FsException {
    DirectoryNode directory = at.parent();
    Entry entry = at.entry();
    Listing listing = finder.readListing(directory);
    for (Entry duplicate : listing.duplicates()) {
      String id = smallFiles.readText(duplicate.payload(Kind.DIRECTORY), Layout.MAX_ID_LENGTH);
      if (duplicate.path().equals(entry.path())
          || (node instanceof DirectoryNode child && child.directoryId.equals(id))) {
        setAside(duplicate);
      }
    }
    for (Item item : listing.irregular().values()) {
      if (item.entry().path().equals(entry.path())) {
        VaultNode copy = finder.find(directory, Name.of(item.name()));
        if (copy != null) {
          makeRegular(directory, copy, item.name());
        }
      }
    }
  }

  private void setAside(Entry duplicate) throws FsException {
    new Quarantine(store).put(duplicate.payload(Kind.DIRECTORY));
    Wrapper.removeIfVacant(store, duplicate.path());
  }

  /** Moves a conflict copy to the regular entry for {@code spelling}, which must be free. */
  void makeRegular(DirectoryNode directory, VaultNode copy, String spelling) throws FsException {
    if (!copy.entry().isCopy() || (copy instanceof FileNode file && file.incomplete)) {
      return;
    }
    Location to = new Location(directory, spelling, directory.entryOf(layout, spelling));
    if (copy instanceof FileNode file) {
      try (var unused = file.lockToChange()) {
        openFiles.flush(file);
        renamer.rename(file, to, null, /* replace= */ false);
        revalidator.acceptOwnChange(file, file.snapshot.size());
      }
    } else {
      renamer.rename(copy, to, null, /* replace= */ false);
    }
  }
}
