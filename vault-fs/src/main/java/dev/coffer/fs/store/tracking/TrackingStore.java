package dev.coffer.fs.store.tracking;

import static dev.coffer.fs.support.StoredFiles.parentOf;

import dev.coffer.fs.store.ForwardingStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.StoredBytes;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A store that remembers what has changed through it and is not synced yet. */
public final class TrackingStore extends ForwardingStore {
  private final UnsyncedPaths unsynced;
  private final PathsInUse inUse = new PathsInUse();
  private final Set<TrackedFile> openForWriting = ConcurrentHashMap.newKeySet();
  private volatile Runnable onChange = () -> {};

  /** The last sync, until anything is changed or looked at. */
  private volatile @Nullable Sync lastSync;

  private static final class Sync {
    final String path;
    volatile boolean hasSucceeded;

    Sync(String path) {
      this.path = path;
    }
  }

  public TrackingStore(Store below) {
    super(below);
    this.unsynced = new UnsyncedPaths(below::canSyncAll);
  }

  /** Sets what is called after each change. */
  public void onChange(Runnable listener) {
    onChange = listener;
  }

  /**
   * Returns the paths that need a sync. A file that is being written is added when it is closed.
   * See also {@link #syncUnlisted}.
   */
  public List<String> unsyncedPaths() {
    return unsynced.snapshot();
  }

  public boolean isListed(String path) {
    return unsynced.contains(path);
  }

  /** Lists the changed files that are still open, as one is that hangs in the storage. */
  public void listOpenFiles() {
    openForWriting.forEach(TrackedFile::listIfChanged);
  }

  public int unsyncedCount() {
    return unsynced.size();
  }

  /** Stops tracking a path that cannot be synced by itself. */
  public void giveUp(String path) {
    unsynced.remove(path);
    if (below.canSyncAll()) {
      unsynced.addAll();
    }
  }

  /** Stops tracking a path that another program has removed. */
  public void forget(String path) {
    unsynced.remove(path);
  }

  /** Syncs the changes that were too many to list. */
  public void syncUnlisted() throws FsException {
    if (unsynced.takeNeedsSyncAll()) {
      below.syncAll();
    }
  }

  private void changed(String path) {
    lastSync = null;
    unsynced.add(path);
    onChange.run();
  }

  @Override
  public @Nullable Stat stat(String path) throws FsException {
    Stat stat = below.stat(path);
    lastSync = null;
    return stat;
  }

  @Override
  public List<String> list(String folder) throws FsException {
    List<String> names = below.list(folder);
    lastSync = null;
    return names;
  }

  /**
   * Syncs a folder, unless that was the last thing done. Since then no entry was changed here, and
   * nobody here can have seen another program's change. Databases sync a new file, which syncs its
   * folder, and then ask for that folder's sync.
   */
  public void syncUnlessJustSynced(String folder) throws FsException {
    Sync last = lastSync;
    if (last == null || !last.hasSucceeded || !last.path.equals(folder)) {
      sync(folder);
    }
    lastSync = null;
  }

  @Override
  public StoreFile open(String path, boolean writable) throws FsException {
    StoreFile file = below.open(path, writable);
    return writable ? track(path, file, /* isNew= */ false) : file;
  }

  @Override
  public StoreFile create(String path, int mode) throws FsException {
    StoreFile file = track(path, below.create(path, mode), /* isNew= */ true);
    changed(parentOf(path));
    return file;
  }

  private StoreFile track(String path, StoreFile file, boolean isNew) {
    TrackedFile tracked = new TrackedFile(path, file, isNew);
    openForWriting.add(tracked);
    return tracked;
  }

  @Override
  public void makeFolder(String path, int mode) throws FsException {
    below.makeFolder(path, mode);
    changed(path);
    changed(parentOf(path));
  }

  @Override
  public void rename(String from, String to) throws FsException {
    move(from, to, () -> below.rename(from, to));
  }

  @Override
  public void renameExclusive(String from, String to, boolean isContended) throws FsException {
    move(from, to, () -> below.renameExclusive(from, to, isContended));
  }

  @Override
  public void exchange(String one, String other) throws FsException {
    List<String> paths = List.of(one, other);
    inUse.beginMove(paths);
    try {
      below.exchange(one, other);
      String spare = one + ".exchanging";
      follow(one, spare);
      follow(other, one);
      follow(spare, other);
    } finally {
      inUse.endMove(paths);
    }
    changed(parentOf(one));
    changed(parentOf(other));
  }

  private void follow(String from, String to) {
    // The open files come first: one that is closed meanwhile is then found among the paths.
    openForWriting.forEach(file -> file.follow(from, to));
    unsynced.move(from, to);
  }

  private void move(String from, String to, Cleanup.Step rename) throws FsException {
    List<String> paths = List.of(from, to);
    inUse.beginMove(paths);
    try {
      rename.run();
      follow(from, to);
    } finally {
      inUse.endMove(paths);
    }
    changed(parentOf(from));
    changed(parentOf(to));
  }

  @Override
  public void remove(String path) throws FsException {
    List<String> paths = List.of(path);
    inUse.beginMove(paths);
    try {
      below.remove(path);
      unsynced.remove(path);
    } finally {
      inUse.endMove(paths);
    }
    changed(parentOf(path));
  }

  @Override
  public void link(String existing, String path) throws FsException {
    below.link(existing, path);
    changed(path);
    changed(parentOf(path));
  }

  @Override
  public void sync(String path) throws FsException {
    inUse.beginSync(path);
    // It is taken out first, so that a change during the sync counts as unsynced.
    boolean wasUnsynced = unsynced.remove(path);
    Sync sync = new Sync(path);
    lastSync = sync;
    try {
      below.sync(path);
      sync.hasSucceeded = true;
    } catch (FsException e) {
      if (wasUnsynced) {
        unsynced.add(path);
      }
      throw e;
    } finally {
      inUse.endSync(path);
    }
  }

  @Override
  public void setMode(String path, int mode) throws FsException {
    below.setMode(path, mode);
    changed(path);
  }

  @Override
  public void setOwner(String path, int uid, int gid) throws FsException {
    below.setOwner(path, uid, gid);
    changed(path);
  }

  @Override
  public void setTimes(String path, Times times) throws FsException {
    below.setTimes(path, times);
    changed(path);
  }

  @Override
  public void setPrincipals(String path, Principals principals) throws FsException {
    below.setPrincipals(path, principals);
    changed(path);
  }

  /** A file that is open for writing. It knows its path through renames. */
  private final class TrackedFile implements StoreFile {
    private final StoreFile file;
    private String path;
    private volatile boolean needsSync;

    TrackedFile(String path, StoreFile file, boolean isNew) {
      this.path = path;
      this.file = file;
      this.needsSync = isNew;
    }

    synchronized void follow(String from, String to) {
      if (PathsInUse.contains(from, path)) {
        path = to + path.substring(from.length());
      }
    }

    @Override
    public void write(long position, byte[] from, int length) throws FsException {
      needsSync = true;
      file.write(position, from, length);
    }

    @Override
    public void truncate(long size) throws FsException {
      needsSync = true;
      file.truncate(size);
    }

    @Override
    public void finish() throws FsException {
      if (file.isUnfinished()) {
        needsSync = true;
      }
      file.finish();
    }

    @Override
    public void sync() throws FsException {
      file.sync();
      needsSync = file.isUnfinished();
    }

    @Override
    public void close() throws FsException {
      try {
        file.close();
      } finally {
        listIfChanged();
        openForWriting.remove(this);
      }
    }

    synchronized void listIfChanged() {
      if (needsSync) {
        changed(path);
      }
    }

    @Override
    public int read(long position, byte[] into, int length) throws FsException {
      return file.read(position, into, length);
    }

    @Override
    public long size() throws FsException {
      return file.size();
    }

    @Override
    public List<StoredBytes> replicas() {
      return file.replicas();
    }

    @Override
    public boolean isUnfinished() {
      return file.isUnfinished();
    }
  }
}
