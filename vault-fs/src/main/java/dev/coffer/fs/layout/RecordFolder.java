package dev.coffer.fs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.content.StoredContent;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.StoredFiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder at the vault's top for small encrypted records, which Cryptomator ignores. A record is
 * one file, so that a sync client merges two devices' records without a conflict. The folder is
 * made at first need, and a vault without it pays one {@code stat} for each lease.
 */
public final class RecordFolder {
  private final Store store;
  private final SmallFiles smallFiles;
  private final Leases leases;
  private final String top;
  private volatile boolean wasSeen;
  private volatile long absenceExpiry = Leases.EXPIRED;

  public RecordFolder(Store store, SmallFiles smallFiles, Leases leases, String top) {
    this.store = store;
    this.smallFiles = smallFiles;
    this.leases = leases;
    this.top = top;
  }

  public boolean exists() throws FsException {
    if (!wasSeen && !leases.holds(absenceExpiry)) {
      look();
    }
    renewEarly();
    return wasSeen;
  }

  /** On slow storage, looks for the folder in the background if its lease is about to end. */
  public void renewEarly() {
    if (!wasSeen && leases.isDueForRenewal(absenceExpiry)) {
      leases.renewals.start(this, this::look);
    }
  }

  private void look() throws FsException {
    long expiry = leases.newExpiry();
    if (StoredFiles.isFolder(store, top)) {
      wasSeen = true;
    }
    absenceExpiry = expiry;
  }

  /** Takes a stored path, like the other methods. A link or a missing folder has no names. */
  public List<String> list(String folder) throws FsException {
    Stat stat = store.statIfPresent(folder);
    try {
      return stat != null && stat.isFolder() ? store.list(folder) : List.of();
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOENT);
      return List.of();
    }
  }

  /** Returns the text after {@code firstLine}, or null for a record that is missing or damaged. */
  public @Nullable String read(String path, String firstLine) throws FsException {
    Stat stat = store.statIfPresent(path);
    try {
      String text =
          stat == null || !stat.isFile() || stat.size() > SmallFiles.MAX_LINK_BYTES
              ? ""
              : new String(smallFiles.readEncrypted(path), UTF_8);
      return text.startsWith(firstLine) ? text.substring(firstLine.length()) : null;
    } catch (FsException e) {
      if (e.errno() != Errno.ENOENT && !StoredContent.isDamage(e)) {
        throw e;
      }
      return null;
    }
  }

  /** Returns what must be synced for the record to survive a power loss. */
  public List<String> write(String path, String firstLine, String text) throws FsException {
    List<String> toSync = new ArrayList<>(List.of(path, ""));
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      ContentFolders.ensure(store, path.substring(0, slash));
      toSync.add(path.substring(0, slash));
    }
    wasSeen = true;
    ContentFolders.removeIfPresent(store, path);
    Cleanup.runOrUndo(
        () -> smallFiles.writeEncrypted(path, (firstLine + text).getBytes(UTF_8)),
        () -> ContentFolders.removeIfPresent(store, path));
    return toSync;
  }

  /** Tells whether there was anything to remove. */
  public boolean remove(String path) throws FsException {
    boolean isThere =
        store.statIfPresent(path) != null && ContentFolders.isInsideVault(store, path);
    if (isThere) {
      ContentFolders.removeIfPresent(store, path);
    }
    return isThere;
  }
}
