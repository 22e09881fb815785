package dev.coffer.fs.volume;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Times;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tree of files, addressed by node and name, with the rules and errnos of POSIX.
 *
 * <p>It is thread-safe, and does all locking, caching and encryption, so frontends do none. It
 * never follows a link, and leaves permission checks to its caller and the storage. A change made
 * from outside shows within a second; a call on a node that it has outdated fails with {@code
 * ESTALE}. Reading and listing never write.
 */
public interface Volume extends AutoCloseable {
  /** How {@link #open} opens a file. A handle that can write can also read. */
  enum Access {
    READ,
    WRITE,
    /** Empties the file, even one that is too damaged to open otherwise. */
    TRUNCATE
  }

  Node root();

  boolean isReadOnly();

  /** Returns null if the directory has no such name, in any Unicode spelling. */
  @Nullable Node lookup(Node directory, Name name) throws FsException;

  /** Returns the directory that holds a node. The root is its own parent. */
  Node parent(Node node);

  /** Returns the last known name of any node but the root. */
  Name nameOf(Node node) throws FsException;

  /** Returns a snapshot of the names in a directory, spelled as they were given, in no order. */
  List<Name> list(Node directory) throws FsException;

  /** Tells whether what was seen in the storage may be used for a while without a second look. */
  default boolean cachesMetadata() {
    return false;
  }

  /**
   * From now on, lists directories on other threads ahead of a program that is seen to walk the
   * tree. It is for drives, whose callers spend time of their own between two listings.
   */
  default void listAheadOfWalks() {}

  /** Returns how many entries the last {@link #list} of a directory could not name. */
  int unlisted(Node directory) throws FsException;

  Attributes attributes(Node node) throws FsException;

  /** As {@link #attributes}, but buffered data stays buffered, so the times may be behind. */
  Attributes attributesWithoutStoring(Node node) throws FsException;

  /** Returns the mode as it was last seen. Unlike {@link #attributes}, it never stores or reads. */
  int lastKnownMode(Node node);

  /** Makes a file that must not exist, and opens it for writing. */
  Handle create(Node directory, Name name, Creation creation) throws FsException;

  /** Makes a file that must not exist. Its name appears only once all of it is stored. */
  void createWhole(Node directory, Name name, WholeFile file) throws FsException;

  Node makeDirectory(Node directory, Name name, Creation creation) throws FsException;

  Node makeLink(Node directory, Name name, String target, Creation creation) throws FsException;

  /**
   * Gives a file or a link one more name. All names lead to the same node. Fails with {@code
   * ENOTSUP} where the storage has no hard links.
   */
  void makeHardLink(Node file, Node directory, Name name) throws FsException;

  String readLink(Node link) throws FsException;

  Handle open(Node file, Access access) throws FsException;

  /** Removes a file or a link. */
  void unlink(Node directory, Name name) throws FsException;

  void removeDirectory(Node directory, Name name) throws FsException;

  /** Renames in one step. Unless {@code replace} is set, an existing target is {@code EEXIST}. */
  void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException;

  /**
   * Swaps what two existing names stand for, in one step. Fails with {@code EINVAL}, and changes
   * nothing, where the storage cannot do that.
   */
  default void exchange(Node directory, Name name, Node otherDirectory, Name otherName)
      throws FsException {
    throw new FsException(isReadOnly() ? Errno.EROFS : Errno.EINVAL);
  }

  /** Tells whether replacing a file is as quick and as atomic while that file is open. */
  default boolean replacesOpenFiles() {
    return true;
  }

  /** Tells whether the storage keeps modes and owners. If not, setting them is {@code ENOTSUP}. */
  boolean hasModes();

  void setMode(Node node, int mode) throws FsException;

  /** An id of -1 stays as it is. */
  void setOwner(Node node, int uid, int gid) throws FsException;

  /** Applies the times after all data written so far. */
  void setTimes(Node node, Times times) throws FsException;

  Principals principals(Node node) throws FsException;

  void setPrincipals(Node node, Principals principals) throws FsException;

  UserPrincipalLookupService principalLookup();

  /** Tells whether nodes can have extended attributes. If not, using them is {@code ENOTSUP}. */
  default boolean hasXattrs() {
    return false;
  }

  default Xattrs xattrs(Node node) throws FsException {
    throw new FsException(Errno.ENOTSUP);
  }

  /** Replaces a node's extended attributes in one step. After a failure they are as they were. */
  default void changeXattrs(Node node, Xattrs.Change change) throws FsException {
    throw new FsException(isReadOnly() ? Errno.EROFS : Errno.ENOTSUP);
  }

  /** Makes a directory and its entries survive a power loss. */
  void sync(Node directory) throws FsException;

  Space space() throws FsException;

  /**
   * Tells whether anything was looked up, listed, read or changed since the last call. Asking for
   * attributes or free space does not count, since desktops do that all the time.
   */
  boolean wasUsed();

  Traffic traffic();

  /** Returns what listing and reading have found amiss. It does not touch the storage. */
  List<Event> events();

  /**
   * Brings the events up to date. It does not count as a use.
   *
   * @param searches whether to list the top of the tree too, for more
   */
  void refreshEvents(boolean searches) throws FsException;

  /** Returns what unlocking has done about an earlier crash, a line each. */
  List<String> notices();

  /** Returns the state of the storage's layers, if it has any. It does not count as a use. */
  default Optional<LayerStatus> layers() {
    return Optional.empty();
  }

  /**
   * Stores and syncs every change, closes every handle and wipes the keys. The volume is closed
   * even if this fails, and a failure means that something was not stored.
   */
  @Override
  void close() throws FsException;
}
