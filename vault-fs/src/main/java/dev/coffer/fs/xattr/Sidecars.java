package dev.coffer.fs.xattr;

import dev.coffer.fs.journal.Stage;
import dev.coffer.fs.layout.ContentFolders;
import dev.coffer.fs.names.TopLevelName;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.ReplacedFiles;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Xattrs;
import dev.coffer.fs.xattr.SidecarFormat.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Reads and replaces <em>sidecars</em>, the encrypted files that hold extended attributes. */
public final class Sidecars {
  /** It has no leading dot, because some sync clients leave hidden folders out. */
  public static final String FOLDER = TopLevelName.XATTRS.text();

  private static final int STRIPES = 16;

  public final SidecarFormat format;

  private final Store store;
  private final Leases leases;
  private final Stage stage;

  /**
   * Locks for sidecars, by the hash of their names. Copies of a file share a sidecar but not a
   * node. These locks are taken last.
   */
  private final List<ReentrantLock> stripes =
      Stream.generate(ReentrantLock::new).limit(STRIPES).toList();

  private volatile boolean wasSeen;
  private volatile long absenceExpiry = Leases.EXPIRED;

  /** Alters the shares of one sidecar, and tells whether it did. */
  interface Edit {
    boolean apply(List<Share> shares) throws FsException;
  }

  Sidecars(Store store, Leases leases, Stage stage, SidecarFormat format) throws FsException {
    this.store = store;
    this.leases = leases;
    this.stage = stage;
    this.format = format;
    mayExist();
  }

  public static String pathOf(String name) {
    return FOLDER + "/" + name.substring(0, 2) + "/" + name;
  }

  /**
   * Tells whether the sidecars' folder was ever seen. It makes no storage call, so a vault without
   * attributes pays nothing for them.
   */
  boolean wereSeen() {
    return wasSeen;
  }

  /** Looks again once the lease has ended, since a sync client may bring the first one. */
  boolean mayExist() throws FsException {
    if (!wasSeen && !leases.holds(absenceExpiry)) {
      look();
    } else if (!wasSeen && leases.isDueForRenewal(absenceExpiry)) {
      leases.renewals.start(this, this::look);
    }
    return wasSeen;
  }

  private void look() throws FsException {
    long expiry = leases.newExpiry();
    if (store.stat(FOLDER) != null) {
      wasSeen = true;
    }
    absenceExpiry = expiry;
  }

  /** Returns the latest first, and none if there is no such sidecar. */
  List<Share> read(String name) throws FsException {
    return read(name, ReplacedFiles.resolve(store, pathOf(name)));
  }

  public List<Share> read(String name, String path) throws FsException {
    Stat stat = store.statIfPresent(path);
    if (stat == null) {
      return List.of();
    }
    List<Share> shares = null;
    if (stat.isFile()) {
      try (StoreFile file = store.open(path, false)) {
        // One that is too large is cut here, and so fails.
        byte[] stored = new byte[(int) Math.min(file.size(), SidecarFormat.MAX_SIZE + 1L)];
        shares = format.open(name, Arrays.copyOf(stored, file.read(0, stored, stored.length)));
      } catch (FsException e) {
        e.rethrowUnless(Errno.ENOENT);
        return List.of();
      }
    }
    if (shares == null) {
      throw Xattrs.damage(path);
    }
    return shares;
  }

  /** Returns the folders that must be synced for the edit to survive a power loss. */
  List<String> edit(String name, Edit edit) throws FsException {
    ReentrantLock stripe = stripes.get(Math.floorMod(name.hashCode(), STRIPES));
    stripe.lock();
    try {
      List<Share> shares = new ArrayList<>(read(name));
      if (!edit.apply(shares)) {
        return List.of();
      }
      String path = pathOf(name);
      if (shares.stream().allMatch(share -> share.xattrs().isEmpty())) {
        ContentFolders.removeIfPresent(store, ReplacedFiles.resolve(store, path));
      } else {
        replace(path, format.seal(name, shares));
      }
      return foldersAbove(path);
    } finally {
      stripe.unlock();
    }
  }

  /**
   * Replaces a sidecar atomically: after a failure or a power loss, the old one or the new one is
   * there.
   */
  private void replace(String path, byte[] sealed) throws FsException {
    Stage.NewFile draft = stage.newFile(Store.INHERIT);
    try {
      StoredFiles.writeAndSync(draft.file(), sealed);
      moveIn(draft.path(), path);
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> ContentFolders.removeIfPresent(store, draft.path()));
      throw e;
    }
  }

  public void moveIn(String from, String path) throws FsException {
    ContentFolders.ensure(store, FOLDER);
    wasSeen = true;
    ContentFolders.ensure(store, StoredFiles.parentOf(path));
    store.rename(from, path);
  }

  public static List<String> foldersAbove(String path) {
    return List.of(StoredFiles.parentOf(path), FOLDER, "");
  }
}
