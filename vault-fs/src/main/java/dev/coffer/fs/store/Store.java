package dev.coffer.fs.store;

import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Storage for ciphertext.
 *
 * <p>Paths are relative to the vault's folder and separated by {@code /}; the empty path is the
 * folder itself. A store is thread-safe, caches nothing, never opens a link or removes recursively,
 * and reports every failure. Nothing need survive a power loss until it is synced.
 */
public interface Store {
  /** Stands for a mode or an id that is left to the storage, or left as it is. */
  int UNSET = -1;

  /**
   * A mode for the vault's own structure, as opposed to a user's file or directory. The new file or
   * folder gets the owner and group of the store's folder, and its group's permissions, as far as
   * this process may give them.
   */
  int INHERIT = -2;

  /** Returns null if nothing is there. */
  @Nullable Stat stat(String path) throws FsException;

  /**
   * As {@link #stat}, and returns null also if a plain file has taken the place of a folder above.
   */
  default @Nullable Stat statIfPresent(String path) throws FsException {
    try {
      return stat(path);
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOTDIR);
      return null;
    }
  }

  List<String> list(String folder) throws FsException;

  /** Opens a regular file. One that is open for writing can also be read, whatever its mode. */
  StoreFile open(String path, boolean writable) throws FsException;

  /** Makes a file that must not exist, with at most the permissions in {@code mode}. */
  StoreFile create(String path, int mode) throws FsException;

  /** Makes a folder that must not exist, with at most the permissions in {@code mode}. */
  void makeFolder(String path, int mode) throws FsException;

  /** Renames atomically. A file at {@code to} is replaced, and a folder with entries never is. */
  void rename(String from, String to) throws FsException;

  /**
   * Renames to a path that must not exist, and fails with {@code EEXIST} if it does.
   *
   * <p>Some storage has no such call. A file is then linked and unlinked if {@code isContended}, so
   * that a crash may leave it under both paths. Otherwise the path is checked just before the
   * rename.
   *
   * @param isContended whether another host may be making the same path at this moment
   */
  void renameExclusive(String from, String to, boolean isContended) throws FsException;

  /** Swaps two files or folders atomically. Fails with {@code EINVAL} where that cannot be done. */
  default void exchange(String one, String other) throws FsException {
    throw new FsException(Errno.EINVAL, "This storage cannot exchange two names");
  }

  /**
   * Gives a file a further path, which must not exist. Fails with {@code ENOTSUP} unless the
   * storage has hard links, and counts them.
   */
  void link(String existing, String path) throws FsException;

  /** Removes a file or an empty folder. */
  void remove(String path) throws FsException;

  /** Makes a file's content, or a folder's entries, survive a power loss. */
  void sync(String path) throws FsException;

  /** Tells whether the store has {@link #syncAll}. */
  boolean canSyncAll();

  /**
   * Makes every change so far survive a power loss, in less time than a sync of each would take.
   */
  void syncAll() throws FsException;

  OpenFileRules openFileRules();

  /** Tells whether modes and owners are kept. If not, their setters fail with {@code ENOTSUP}. */
  boolean hasModes();

  void setMode(String path, int mode) throws FsException;

  void setOwner(String path, int uid, int gid) throws FsException;

  void setTimes(String path, Times times) throws FsException;

  Principals principals(String path) throws FsException;

  void setPrincipals(String path, Principals principals) throws FsException;

  UserPrincipalLookupService principalLookup();

  Space space() throws FsException;
}
