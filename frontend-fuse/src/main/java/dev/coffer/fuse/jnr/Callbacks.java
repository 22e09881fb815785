package dev.coffer.fuse.jnr;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.PathWalker;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fuse.common.FallocateModes;
import dev.coffer.fuse.common.FileModes;
import dev.coffer.fuse.common.SpecialFileVolume;
import dev.coffer.fuse.common.SynchronousHandle;
import dev.coffer.fuse.jnr.ffi.AttachingCallback;
import dev.coffer.fuse.jnr.ffi.DirectoryFiller;
import dev.coffer.fuse.jnr.ffi.FileInfo;
import dev.coffer.fuse.jnr.ffi.Natives;
import dev.coffer.fuse.jnr.ffi.Structs;
import java.io.IOException;
import java.lang.System.Logger.Level;
import jnr.ffi.Pointer;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.struct.FuseContext;

/** Implements FUSE 2's callbacks as calls on the volume, through the {@link CallbackGuard}. */
record Callbacks(Driver driver, CallbackGuard guard, boolean hasOtherUsers) {
  private static final int O_ACCMODE = 3;
  private static final int PERMISSIONS = 07777;
  private static final int SET_USER_ID = 04000;
  private static final int SET_GROUP_ID = 02000;
  private static final int GROUP_EXECUTE = 010;

  /** Sets the wanted capabilities in a {@code fuse_conn_info}. */
  interface InitHandler {
    void configure(Pointer connection, boolean isReadOnly);
  }

  /** Work on the directory entry that a path names. */
  private interface EntryStep {
    void run(PathVolume tree, PathWalker.Place at) throws FsException;
  }

  static Operations table(Driver driver, CallbackGuard guard, MountOptions options) {
    Operations table = new Operations();
    Callbacks callbacks =
        new Callbacks(driver, guard, options.allowOther() && !Os.WINDOWS.isCurrent());
    callbacks.addEntries(table);
    callbacks.addAttributes(table);
    callbacks.addContent(table);
    callbacks.keepThreadsAttached(table);
    new XattrCallbacks(guard, driver.dialect()).addTo(table);
    driver.adapt(table, callbacks);
    return table;
  }

  private void keepThreadsAttached(Operations table) {
    try {
      table.replace(table.getattr, AttachingCallback.forAttributes(this::getattr));
      table.replace(table.read, AttachingCallback.forTransfer(this::read));
      table.replace(table.write, AttachingCallback.forTransfer(this::write));
    } catch (LinkageError e) {
      CallbackGuard.LOG.log(Level.WARNING, "The drive is slower, since JNA cannot be loaded", e);
    }
  }

  /** Looks a path up and runs a step on it. Returns 0, or the negated errno of a failure. */
  private int change(String path, EntryStep step) {
    return guard.run(tree -> tree.change(path, at -> step.run(tree, at)));
  }

  /** As {@link #change}, for a step that makes the path's last name. */
  private int create(String path, EntryStep step) {
    return guard.run(tree -> tree.create(path, at -> step.run(tree, at)));
  }

  private void addEntries(Operations table) {
    table.readdir.set(
        (path, list, filler, offset, info) -> guard.run(tree -> list(tree, path, list, filler)));
    table.mkdir.set(
        (path, mode) ->
            create(
                path,
                (tree, at) ->
                    tree.volume.makeDirectory(
                        at.directory(), PathVolume.newName(at), creation(mode))));
    table.symlink.set(
        (target, path) ->
            create(
                path,
                (tree, at) ->
                    tree.volume.makeLink(
                        at.directory(), PathVolume.newName(at), target, creation(0777))));
    table.readlink.set(
        (path, into, room) ->
            guard.run(
                tree ->
                    Natives.put(
                        tree.find(path, at -> tree.volume.readLink(at.existing())), into, room)));
    table.mknod.set((path, mode, device) -> create(path, (tree, at) -> mknod(tree, at, mode)));
    table.link.set((from, to) -> guard.run(tree -> tree.link(from, to)));
    // jnr-fuse gets the parameters after the path wrong. A removed directory has no path.
    table.fsyncdir.set(
        (path, unusable) -> path == null ? 0 : guard.run(tree -> tree.syncDirectory(path)));
  }

  private static void list(PathVolume tree, @Nullable String path, Pointer list, Pointer filler)
      throws IOException {
    DirectoryFiller entries = new DirectoryFiller(list, filler);
    if (path == null) {
      PathVolume.listDots(entries::add);
    } else {
      tree.list(path, entries::add);
    }
  }

  private void mknod(PathVolume tree, PathWalker.Place at, long mode) throws FsException {
    if (!(tree.volume instanceof SpecialFileVolume volume)) {
      throw new FsException(Errno.EPERM);
    }
    volume.makeSpecial(
        at.directory(), PathVolume.newName(at), (int) mode & FileModes.TYPE, creation(mode));
  }

  private Creation creation(long mode) {
    int permissions = (int) mode & PERMISSIONS;
    if (!hasOtherUsers) {
      return Creation.withMode(permissions);
    }
    FuseContext caller = driver.library().fuse_get_context();
    return new Creation(permissions, caller.uid.intValue(), caller.gid.intValue());
  }

  private void addAttributes(Operations table) {
    table.getattr.set(this::getattr);
    table.utimens.set(
        (path, times) ->
            change(path, (tree, at) -> tree.volume.setTimes(at.existing(), Structs.times(times))));
    table.statfs.set(
        (path, stat) -> guard.run(tree -> Structs.putSpace(tree.volume.space(), stat)));
  }

  /** Missing names are so common that they are answered without an exception. */
  private int getattr(String path, Pointer stat) {
    return guard.call(
        tree ->
            tree.find(
                path,
                at -> {
                  Node node = at.node();
                  if (node == null) {
                    return guard.failure(Errno.ENOENT);
                  }
                  Structs.put(tree.volume.attributes(node), stat);
                  return 0;
                }));
  }

  private void addContent(Operations table) {
    table.create.set(
        (path, mode, info) ->
            create(
                path,
                (tree, at) ->
                    opened(
                        tree,
                        tree.volume.create(at.directory(), PathVolume.newName(at), creation(mode)),
                        info,
                        /* startsEmpty= */ true)));
    table.read.set((path, into, size, position, info) -> read(into, size, position, info));
    table.write.set((path, from, size, position, info) -> write(from, size, position, info));
    table.ftruncate.set(
        (path, size, info) ->
            guard.run(
                tree -> {
                  Handle file = handle(tree, info);
                  file.truncate(size);
                  storeIfCloseComesLate(file);
                }));
    table.truncate.set(
        (path, size) -> change(path, (tree, at) -> truncate(tree.volume, at.existing(), size)));
    table.fsync.set((path, dataOnly, info) -> guard.run(tree -> handle(tree, info).sync()));
    table.release.set((path, info) -> guard.run(tree -> tree.release(FileInfo.handle(info))));
  }

  private int read(Pointer into, long size, long position, Pointer info) {
    return guard.call(tree -> handle(tree, info).read(position, Natives.bytes(into, size)));
  }

  private int write(Pointer from, long size, long position, Pointer info) {
    return guard.call(
        tree -> {
          Handle file = syncingIfAsked(handle(tree, info), info);
          dropPrivileges(tree.volume, file.node());
          file.write(position, Natives.bytes(from, size));
          storeIfCloseComesLate(file);
          return (int) size;
        });
  }

  /**
   * Hands a change to the storage at once, since it may be the last before a close. Data that
   * cannot be stored stays with the volume, and the lock fails unless it is stored by then.
   */
  private void storeIfCloseComesLate(Handle file) throws FsException {
    if (driver.reportsCloseLate()) {
      file.store();
    }
  }

  /**
   * Clears the set-id bits before a write by anyone but root. Linux leaves that to the file system
   * when a write bypasses the page cache, and the storage does it unless this process is root's.
   */
  private void dropPrivileges(Volume volume, Node file) throws FsException {
    int mode = hasOtherUsers ? volume.lastKnownMode(file) : 0;
    int privileges = mode & (SET_USER_ID | ((mode & GROUP_EXECUTE) != 0 ? SET_GROUP_ID : 0));
    if (privileges != 0 && driver.library().fuse_get_context().uid.intValue() != 0) {
      volume.setMode(file, mode & ~privileges);
    }
  }

  private static void truncate(Volume volume, Node file, long size) throws FsException {
    try (Handle handle = volume.open(file, size == 0 ? Access.TRUNCATE : Access.WRITE)) {
      handle.truncate(size);
    }
  }

  void addPosix(Operations table) {
    table.unlink.set(path -> guard.run(tree -> tree.unlink(path)));
    table.rmdir.set(path -> guard.run(tree -> tree.removeDirectory(path)));
    table.rename.set((from, to) -> guard.run(tree -> tree.renameOrHide(from, to)));
    table.open.set(
        (path, info) ->
            change(
                path,
                (tree, at) ->
                    opened(
                        tree,
                        tree.volume.open(at.existing(), access(info)),
                        info,
                        access(info) == Access.TRUNCATE)));
    table.fgetattr.set(
        (path, stat, info) ->
            guard.run(tree -> Structs.put(tree.volume.attributes(nodeOf(tree, path, info)), stat)));
    if (Os.LINUX.isCurrent()) { // The modes of macOS mean something else.
      table.fallocate.set(
          (path, mode, position, length, info) ->
              guard.run(tree -> FallocateModes.apply(handle(tree, info), mode, position, length)));
    }
    table.flush.set((path, info) -> guard.run(tree -> handle(tree, info).flush()));
    table.chmod.set(
        (path, mode) ->
            change(
                path, (tree, at) -> tree.volume.setMode(at.existing(), (int) mode & PERMISSIONS)));
    table.chown.set(
        (path, uid, gid) ->
            change(path, (tree, at) -> tree.volume.setOwner(at.existing(), (int) uid, (int) gid)));
  }

  /**
   * Adds the callbacks for WinFsp. {@code flush} is left out: Windows ignores an error at close,
   * but the volume would count that error as reported. Without it, the volume keeps the unsaved
   * data, and locking the vault reports the error.
   */
  void addWindows(Operations table, InitHandler handler) {
    table.init.set(
        connection -> {
          guard.run(tree -> handler.configure(connection, tree.volume.isReadOnly()));
          return null;
        });
    // WinFsp ignores the result of a deletion, so the program never learns of a failure.
    table.unlink.set(path -> guard.run(tree -> tree.deleteOrNote(path, () -> tree.unlink(path))));
    table.rmdir.set(
        path -> guard.run(tree -> tree.deleteOrNote(path, () -> tree.removeDirectory(path))));
    table.rename.set((from, to) -> guard.run(tree -> tree.rename(from, to)));
    table.open.set(
        (path, info) ->
            change(
                path,
                (tree, at) ->
                    opened(
                        tree,
                        openLazily(tree.volume, at.existing(), access(info)),
                        info,
                        /* startsEmpty= */ false)));
    // WinFsp calls this before every write. Retrying a store that has failed is left to the write,
    // which can report the error.
    table.fgetattr.set(
        (path, stat, info) ->
            guard.run(
                tree ->
                    Structs.put(
                        tree.volume.attributesWithoutStoring(nodeOf(tree, path, info)), stat)));
    // Copying a file sets its access list. The drive has one list for all files.
    table.chmod.set((path, mode) -> 0);
    requireNonNull(table.getpath)
        .set(
            (path, into, room, info) ->
                guard.run(tree -> Natives.put(tree.listedPath(path), into, room)));
  }

  private static Handle openLazily(Volume volume, Node file, Access access) throws FsException {
    return access == Access.READ ? new LazyHandle(volume, file) : volume.open(file, access);
  }

  /** Gives the driver a number for a file that has just been opened. */
  private void opened(PathVolume tree, Handle file, Pointer info, boolean startsEmpty) {
    long number = tree.files.add(file, hasSyncFlag(info) || driver.isOpeningWriteThrough());
    FileInfo.setHandle(info, number);
    if (driver.bypassesPageCache(FileInfo.flags(info), startsEmpty)) {
      FileInfo.setDirectIo(info);
    }
  }

  /** In a write, Linux adds {@code O_DSYNC} to the descriptor's flags for {@code RWF_DSYNC}. */
  private Handle syncingIfAsked(Handle file, Pointer info) {
    return SynchronousHandle.wrapIf(hasSyncFlag(info), file);
  }

  private boolean hasSyncFlag(Pointer info) {
    return (FileInfo.flags(info) & driver.syncFlags()) != 0;
  }

  private Access access(Pointer info) {
    int flags = FileInfo.flags(info);
    if ((flags & driver.truncateFlag()) != 0) {
      return Access.TRUNCATE;
    }
    return (flags & O_ACCMODE) != 0 ? Access.WRITE : Access.READ;
  }

  /** Finds the node by handle or, for a directory or link (handle 0 or -1), by path. */
  private static Node nodeOf(PathVolume tree, String path, Pointer info) throws IOException {
    long number = FileInfo.handle(info);
    return number > 0 ? tree.files.node(number) : tree.find(path, PathWalker.Place::existing);
  }

  private static Handle handle(PathVolume tree, Pointer info) throws FsException {
    return tree.files.get(FileInfo.handle(info));
  }
}
