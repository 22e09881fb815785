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

  /** Returns null if nothing is there. */
  @Nullable Stat stat(String path) throws FsException;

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
   * Gives a file a further path, which must not exist. Fails with {@code ENOTSUP} unless the
   * storage has hard links, and counts them.
   */
  void link(String existing, String path) throws FsException;

  /** Removes a file or an empty folder. */
  void remove(String path) throws FsException;

  /** Makes a file's content, or a folder's entries, survive a power loss. */
  void sync(String path) throws FsException;

  /**
   * Tells whether the storage has Windows' rules: an open file can be moved, but not replaced; the
   * folder around it cannot be moved; removing it frees its name, and writing sets its mtime for
   * certain, only once it is closed.
   */
  boolean pinsOpenFiles();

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
