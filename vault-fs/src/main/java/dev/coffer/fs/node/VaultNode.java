package dev.coffer.fs.node;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Xattrs;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * An inode of a vault: where a file, link or directory is stored, and what was last seen there.
 *
 * <p>Locks are taken in this order: the mutex for renames across directories; directories, an
 * ancestor first and otherwise by id; files, by id; then monitors. Content folders never move, so
 * no operation locks the ancestors of the directory that it works in.
 */
public abstract sealed class VaultNode implements Node permits DirectoryNode, FileNode {
  public enum State {
    LIVE,
    /** Unlinked or replaced through this volume. */
    REMOVED,
    /** Changed, replaced or removed from outside. */
    OUTDATED
  }

  /** A name in a directory, spelled as it is stored. */
  public record Location(DirectoryNode parent, String spelling, Entry entry) {}

  /**
   * The cached stat.
   *
   * @param size in clear bytes
   * @param expiry the lease's end
   */
  public record Snapshot(Stat stat, long size, long expiry) {}

  /** Guards a directory's entries, or a file's content, state and location. */
  public final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();

  public volatile State state = State.LIVE;
  public volatile Snapshot snapshot;

  /** Null for the root. A node that is gone keeps its last location. */
  volatile @Nullable Location location;

  public volatile long nameExpiry;

  /** The extended attributes of a removed node that is still open. Its sidecar is gone. */
  public volatile Xattrs lastXattrs = Xattrs.NONE;

  /**
   * Set for a node that was made in a directory with two names, and has replaced nothing. It may be
   * a program's temporary file, so it can be deleted although that affects both names.
   */
  public volatile boolean wasMadeDuringConflict;

  /** Until when the node counts as just made, or {@link Leases#EXPIRED} if it was found. */
  private volatile long justMadeExpiry = Leases.EXPIRED;

  private final long id;
  final Leases leases;

  VaultNode(long id, Leases leases, @Nullable Location location, Stat stat, long size) {
    this.id = id;
    this.leases = leases;
    this.location = location;
    this.nameExpiry = leases.newExpiry();
    this.snapshot = new Snapshot(stat, size, nameExpiry);
  }

  /** Returns the stored file or folder that carries this node's mode, owner and times. */
  public abstract String storedPath();

  public <T> T withReadLock(FsCall<T> call) throws FsException {
    return Locks.holding(lock.readLock(), call);
  }

  public <T> T withWriteLock(FsCall<T> call) throws FsException {
    return Locks.holding(lock.writeLock(), call);
  }

  /** Takes the write lock until the result is closed. */
  public Locks.Held lockToChange() {
    lock.writeLock().lock();
    return lock.writeLock()::unlock;
  }

  public Location requireLocation() {
    return requireNonNull(location, "the root has no name");
  }

  public Entry entry() {
    return requireLocation().entry();
  }

  public @Nullable DirectoryNode parent() {
    Location current = location;
    return current == null ? null : current.parent();
  }

  public void noteMadeHere() {
    justMadeExpiry = leases.expiryAfter(Duration.ofSeconds(10));
  }

  public boolean isJustMade() {
    return leases.holds(justMadeExpiry);
  }

  public boolean isLive() {
    return state == State.LIVE;
  }

  /** Tells whether the entry is a folder in the store. */
  public final boolean hasWrapper() {
    return hasWrapperAt(requireLocation());
  }

  public boolean hasWrapperAt(Location at) {
    return at.entry().isWrapperFor(kind());
  }

  @Override
  public abstract Kind kind();

  @Override
  public long id() {
    return id;
  }

  @Override
  public long nameLease() {
    return leases.left(nameExpiry);
  }
}
