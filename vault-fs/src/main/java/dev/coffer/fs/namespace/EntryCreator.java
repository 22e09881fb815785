package dev.coffer.fs.namespace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.FileCipher;
import dev.coffer.fs.content.ChunkPipeline;
import dev.coffer.fs.content.StoredContent;
import dev.coffer.fs.journal.DirectoryIds;
import dev.coffer.fs.journal.Journal;
import dev.coffer.fs.journal.Stage;
import dev.coffer.fs.layout.ContentFolders;
import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.SmallFiles;
import dev.coffer.fs.layout.Wrapper;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.TemporaryChmod;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.FsFunction;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The storage steps that add an entry. The entry is prepared in the stage and committed by one
 * rename, so a failure leaves nothing behind.
 */
public record EntryCreator(
    Store store,
    Layout layout,
    ChunkPipeline pipeline,
    SmallFiles smallFiles,
    Leases leases,
    NodeTable nodes,
    DeferredSyncs deferredSyncs,
    Journal journal,
    Stage stage,
    ContentFolders folders) {
  private static final int SET_GROUP_ID = 02000;
  private static final int SET_IDS = 04000 | SET_GROUP_ID;

  /**
   * A new stored file, open for writing.
   *
   * @param isStatEarly whether the times in {@code stat} are from before the header was written
   */
  record NewFile(StoredContent content, Stat stat, boolean isStatEarly) {}

  NewFile file(Location at, Creation creation) throws FsException {
    Creation wanted = inherit(at.parent(), creation, Kind.FILE);
    FileCipher key = pipeline.cipher.newFile();
    return journal.create(
        at.entry().payload(Kind.FILE), key.header(), () -> file(at.entry(), key, wanted));
  }

  private NewFile file(Entry entry, FileCipher key, Creation wanted) throws FsException {
    if (!entry.isShortened()) {
      return startFile(entry.path(), entry, key, wanted);
    }
    String wrapper = stage.newWrapper(entry);
    NewFile file;
    try {
      file = startFile(wrapper + "/" + Entry.payloadName(Kind.FILE), entry, key, wanted);
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> Wrapper.remove(store, wrapper));
      throw e;
    }
    try {
      if (store.openFileRules().isLikeWindows()) {
        file.content().pause();
      }
      commit(wrapper, entry);
      if (store.openFileRules().isLikeWindows()) {
        file.content().switchTo(TemporaryChmod.open(store, entry.payload(Kind.FILE), true));
      }
      return file;
    } catch (FsException e) {
      Cleanup.undoAfter(e, file.content()::close);
      Cleanup.undoAfter(e, () -> Wrapper.remove(store, wrapper));
      throw e;
    }
  }

  private NewFile startFile(String path, Entry entry, FileCipher key, Creation wanted)
      throws FsException {
    StoreFile file = store.create(path, wanted.mode());
    try {
      Stat early = statsBeforeHeader(wanted) ? apply(path, wanted) : null;
      StoredContent content = StoredContent.start(pipeline, entry.payload(Kind.FILE), file, key);
      return early != null
          ? new NewFile(content, early.withSize(key.header().length), /* isStatEarly= */ true)
          : new NewFile(content, apply(path, wanted), /* isStatEarly= */ false);
    } catch (FsException e) {
      Cleanup.undoAfter(e, file::close);
      Cleanup.undoAfter(e, () -> store.remove(path));
      throw e;
    }
  }

  /**
   * A network mount knows a new file's attributes only until the first write. That write would
   * clear set-id bits, so they are set after it.
   */
  private boolean statsBeforeHeader(Creation wanted) {
    boolean hasSetId = wanted.mode() != Store.UNSET && (wanted.mode() & SET_IDS) != 0;
    return leases.isStorageSlow() && leases.areGiven() && !hasSetId;
  }

  FileNode link(Location at, String target, Creation creation) throws FsException {
    byte[] bytes = target.getBytes(UTF_8);
    if (bytes.length > SmallFiles.MAX_LINK_BYTES) {
      throw new FsException(Errno.ENAMETOOLONG);
    } else if (target.isEmpty() || target.indexOf('\0') >= 0) {
      throw new FsException(Errno.EINVAL);
    }
    Creation owner = inherit(at.parent(), creation, Kind.LINK);
    Stat stat =
        createInStage(
            at.entry(),
            Kind.LINK,
            payload -> {
              smallFiles.writeEncrypted(payload, bytes);
              return apply(payload, owner);
            });
    FileNode link = nodes.addFile(at, Kind.LINK, false, stat, bytes.length);
    link.target = target;
    deferredSyncs.defer(link, toSync(at.entry(), Kind.LINK));
    return link;
  }

  DirectoryNode directory(Location at, Creation creation) throws FsException {
    Creation wanted = inherit(at.parent(), creation, Kind.DIRECTORY);
    String id = DirectoryIds.newId(journal.id());
    String folder = layout.contentFolder(id);
    Stat stat;
    try {
      stat =
          createInStage(
              at.entry(),
              Kind.DIRECTORY,
              payload -> {
                smallFiles.writeText(payload, id);
                folders.make(folder, id, wanted.mode());
                return apply(folder, wanted);
              });
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> folders.remove(folder, id));
      throw e;
    }
    DirectoryNode directory = nodes.addDirectory(at, id, folder, stat);
    List<String> toSync = new ArrayList<>(ContentFolders.toSync(folder));
    toSync.addAll(toSync(at.entry(), Kind.DIRECTORY));
    deferredSyncs.defer(directory, toSync);
    return directory;
  }

  /**
   * Makes a directory whose id follows from its entry. Its content folder may be there already,
   * from another device or from an attempt that a crash has ended. Recovery cannot tell that this
   * id was made here, so everything is synced before the name appears.
   */
  DirectoryNode commonDirectory(Location at, Creation creation) throws FsException {
    Creation wanted = inherit(at.parent(), creation, Kind.DIRECTORY);
    String id = UUID.nameUUIDFromBytes(at.entry().path().getBytes(UTF_8)).toString();
    String folder = layout.contentFolder(id);
    String wrapper = stage.newWrapper(at.entry());
    try {
      String payload = wrapper + "/" + Entry.payloadName(Kind.DIRECTORY);
      smallFiles.writeText(payload, id);
      folders.makeOrComplete(folder, id, wanted.mode());
      Stat stat = apply(folder, wanted);
      StoredFiles.syncEach(store, ContentFolders.toSync(folder));
      for (String name : store.list(wrapper)) {
        store.sync(wrapper + "/" + name);
      }
      store.sync(wrapper);
      commit(wrapper, at.entry());
      store.sync(at.entry().folder());
      return nodes.addDirectory(at, id, folder, stat);
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> Wrapper.remove(store, wrapper));
      throw e;
    }
  }

  /** Puts a synced wrapper without a payload in place, for a rename to move one into. */
  void emptyWrapper(Entry entry) throws FsException {
    String wrapper = stage.newWrapper(entry);
    try {
      if (entry.isShortened()) {
        store.sync(wrapper + "/" + Entry.FULL_NAME_FILE);
        store.sync(wrapper);
      }
      commit(wrapper, entry);
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> Wrapper.remove(store, wrapper));
      throw e;
    }
  }

  /** Returns what must be synced for a new wrapper to survive a power loss. */
  public static List<String> toSync(Entry entry, Kind kind) {
    return entry.isShortened()
        ? List.of(
            entry.payload(kind),
            entry.path() + "/" + Entry.FULL_NAME_FILE,
            entry.path(),
            entry.folder())
        : List.of(entry.payload(kind), entry.path(), entry.folder());
  }

  /**
   * Makes a wrapper in the stage, has {@code filler} write its payload at the given path, and
   * commits it.
   */
  public <T> T createInStage(Entry entry, Kind kind, FsFunction<String, T> filler)
      throws FsException {
    String wrapper = stage.newWrapper(entry);
    try {
      T result = filler.apply(wrapper + "/" + Entry.payloadName(kind));
      commit(wrapper, entry);
      return result;
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> Wrapper.remove(store, wrapper));
      throw e;
    }
  }

  /** Fails with {@code EEXIST} if another host has taken the path since it was found free. */
  void renameExclusive(String from, String to) throws FsException {
    store.renameExclusive(from, to, /* isContended= */ !leases.areGiven());
  }

  private void commit(String wrapper, Entry entry) throws FsException {
    try {
      // No storage needs a link to rename a folder safely.
      store.renameExclusive(wrapper, entry.path(), /* isContended= */ false);
    } catch (FsException e) {
      boolean taken = e.errno() == Errno.ENOTEMPTY || e.errno() == Errno.ENOTDIR;
      throw taken ? new FsException(Errno.EEXIST) : e;
    }
  }

  /**
   * Applies a set-group-id parent's group to a new node. The storage cannot do that, since content
   * folders are not nested.
   */
  static Creation inherit(DirectoryNode parent, Creation creation, Kind kind) {
    Stat above = parent.snapshot.stat();
    boolean inherits = (above.mode() & SET_GROUP_ID) != 0;
    int mode = kind == Kind.LINK ? Store.UNSET : creation.mode();
    if (inherits && kind == Kind.DIRECTORY && mode != Store.UNSET) {
      mode |= SET_GROUP_ID;
    }
    return new Creation(mode, creation.uid(), inherits ? above.gid() : creation.gid());
  }

  /** Gives a new file or folder its owner and mode, where the storage and our rights allow. */
  Stat apply(String path, Creation wanted) throws FsException {
    Stat stat = statOfNew(path);
    int uid = wanted.uid() == stat.uid() ? Store.UNSET : wanted.uid();
    int gid = wanted.gid() == stat.gid() ? Store.UNSET : wanted.gid();
    boolean otherOwner = uid != Store.UNSET || gid != Store.UNSET;
    boolean otherMode = wanted.mode() != Store.UNSET && wanted.mode() != stat.mode();
    if (!store.hasModes() || !(otherOwner || otherMode)) {
      return stat;
    }
    if (otherOwner) {
      Cleanup.ifPermitted(() -> store.setOwner(path, uid, gid));
    }
    if (otherMode) {
      Cleanup.ifPermitted(() -> store.setMode(path, wanted.mode()));
    }
    return statOfNew(path);
  }

  private Stat statOfNew(String path) throws FsException {
    Stat stat = store.stat(path);
    if (stat == null) {
      throw new FsException(Errno.EIO, "Vanished as soon as it was made: " + path);
    }
    return stat;
  }
}
