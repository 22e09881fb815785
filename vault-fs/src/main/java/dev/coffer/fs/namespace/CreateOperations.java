package dev.coffer.fs.namespace;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.WholeFile;

/** Makes files, directories and links: takes the locks and applies the rules of POSIX. */
public record CreateOperations(
    Leases leases,
    NodeTable nodes,
    Revalidator revalidator,
    DeferredSyncs deferredSyncs,
    LockedNames names,
    NodeFinder finder,
    OpenFiles openFiles,
    EntryCreator creator,
    AtomicFileWriter atomicWriter,
    HardLinks links,
    MovedDirectories moves) {

  public Handle create(DirectoryNode directory, Name name, Creation creation) throws FsException {
    return names.change(
        directory,
        () -> {
          Location at = freeLocation(directory, name);
          boolean isInConflict = moves.isInConflict(directory);
          EntryCreator.NewFile made = creator.file(at, creation);
          FileNode file = nodes.addFile(at, Kind.FILE, false, made.stat(), 0);
          file.wasMadeDuringConflict = isInConflict;
          if (file.hasWrapper()) {
            deferredSyncs.defer(file, EntryCreator.toSync(at.entry(), Kind.FILE));
          }
          return openFiles.openNew(file, made.content(), made.isStatEarly());
        });
  }

  public void createWhole(DirectoryNode directory, Name name, WholeFile file) throws FsException {
    String staged = atomicWriter.prepare(directory, file);
    try {
      names.change(
          directory,
          () -> {
            Entry entry = requireFree(directory, name).entry();
            atomicWriter.commit(staged, entry);
            if (entry.isShortened()) {
              deferredSyncs.defer(
                  names.existing(directory, name), EntryCreator.toSync(entry, Kind.FILE));
            }
            return entry;
          });
    } catch (FsException e) {
      atomicWriter.discard(staged);
      throw e;
    }
  }

  public DirectoryNode makeDirectory(DirectoryNode directory, Name name, Creation creation)
      throws FsException {
    boolean isInConflict = moves.isInConflict(directory);
    DirectoryNode made =
        names.change(directory, () -> creator.directory(freeLocation(directory, name), creation));
    made.noteMadeHere();
    made.wasMadeDuringConflict = isInConflict;
    return made;
  }

  public DirectoryNode makeCommonDirectory(DirectoryNode directory, Name name, Creation creation)
      throws FsException {
    return names.change(
        directory, () -> creator.commonDirectory(freeLocation(directory, name), creation));
  }

  public FileNode makeLink(DirectoryNode directory, Name name, String target, Creation creation)
      throws FsException {
    boolean isInConflict = moves.isInConflict(directory);
    FileNode made =
        names.change(
            directory, () -> creator.link(freeLocation(directory, name), target, creation));
    made.wasMadeDuringConflict = isInConflict;
    return made;
  }

  public void makeHardLink(FileNode file, DirectoryNode directory, Name name) throws FsException {
    names.change(
        directory,
        () -> {
          Location at = requireFree(directory, name);
          try (var unused = file.lockToChange()) {
            links.add(file, at);
          }
          return file;
        });
  }

  private Location freeLocation(DirectoryNode directory, Name name) throws FsException {
    Location at = requireFree(directory, name);
    if (!leases.holds(directory.modeExpiry)) {
      // The new node may inherit its group.
      directory.modeExpiry = revalidator.currentSnapshot(directory).expiry();
    }
    return at;
  }

  private Location requireFree(DirectoryNode directory, Name name) throws FsException {
    if (!finder.isFree(directory, name)) {
      throw new FsException(Errno.EEXIST);
    }
    return names.newLocation(directory, name);
  }
}
