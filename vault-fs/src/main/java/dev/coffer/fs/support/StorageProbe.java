package dev.coffer.fs.support;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;

/** Tells a missing file from storage that has gone away, such as a disk that was pulled out. */
public final class StorageProbe {
  private final Store store;
  private final Leases leases;
  private final String rootFolder;
  private volatile boolean wasGone;
  private volatile long expiry = Leases.EXPIRED;

  public StorageProbe(Store store, Leases leases, String rootFolder) {
    this.store = store;
    this.leases = leases;
    this.rootFolder = rootFolder;
  }

  /** As {@link #require}, but skips the check while the last one's lease holds. */
  public void requireIfDue() throws FsException {
    if (!leases.holds(expiry)) {
      require();
    } else if (leases.isDueForRenewal(expiry)) {
      leases.renewals.start(this, this::require);
    }
  }

  public void require() throws FsException {
    wasGone = !isThere();
    expiry = wasGone ? Leases.EXPIRED : leases.newExpiry();
    if (wasGone) {
      throw new FsException(
          Errno.EIO, "The vault's folder cannot be reached; connect its disk or share again");
    }
  }

  /**
   * Returns a call's result, or {@code ifGone} if its file has gone while the storage is still
   * there. On NFS, a file that another host has replaced can no longer be read.
   */
  public <T> T unlessGone(FsCall<T> call, T ifGone) throws FsException {
    try {
      return call.call();
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOENT, Errno.ESTALE);
      require();
      return ifGone;
    }
  }

  private boolean isThere() {
    try {
      return store.stat(rootFolder) != null;
    } catch (FsException e) {
      return false;
    }
  }

  /** Returns the result of the last check, without a storage call. */
  public boolean wasGone() {
    return wasGone;
  }
}
