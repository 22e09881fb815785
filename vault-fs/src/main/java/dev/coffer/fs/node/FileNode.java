package dev.coffer.fs.node;

import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Kind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A file or a link. */
public final class FileNode extends VaultNode {
  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(2);

  /**
   * Set for a wrapper without a usable payload. It shows as an empty file that cannot be opened, so
   * that its name is neither hidden nor stuck: it can be removed or replaced.
   */
  public final boolean incomplete;

  /** Present while the file has handles or unsaved data. Changed under the write lock. */
  public volatile @Nullable OpenState openFile;

  /** A link's target, once it is known. */
  public volatile @Nullable String target;

  /**
   * Whether the {@link NodeTable} knows hard links besides the location. If so, the kernel may
   * cache none of the names.
   */
  public volatile boolean hasOtherNames;

  /**
   * A hard link in the stage, for an open file whose remaining names are not known. {@code
   * HardLinks} makes it.
   */
  public volatile @Nullable Location stageLink;

  /**
   * The storage's file key of {@link #stageLink}. It differs from the node's once that has become a
   * conflict copy.
   */
  public volatile @Nullable Object stageLinkKey;

  /** The paths in the stage at which this file waits, where an open file cannot be removed. */
  public final Queue<String> removeAtClose = new ArrayDeque<>(0);

  /** Set from when stored content is cut to nothing until new content is synced and closed. */
  public volatile boolean wasEmptied;

  /** Set once a hard link is removed. An open file may have been opened by that name. */
  public volatile boolean hasLostAName;

  /**
   * The inode number that was last reported. It stays while the file is open, whatever the storage
   * says, since SQLite and others take a new number for a sign that the file was replaced.
   */
  public volatile long shownInode;

  private final Kind kind;
  private final AtomicInteger contentVersion = new AtomicInteger();
  private volatile long closingExpiry = Leases.EXPIRED;

  FileNode(
      long id,
      Leases leases,
      Location location,
      Kind kind,
      boolean incomplete,
      Stat stat,
      long size) {
    super(id, leases, location, stat, size);
    this.kind = kind;
    this.shownInode = stat.inode();
    this.incomplete = incomplete;
  }

  /** Returns the error for using a file that is {@link #incomplete}. */
  public FsException incompleteError() {
    return new FsException(
        Errno.EIO, "Damaged or not downloaded yet (stored as " + entry().path() + ")");
  }

  public void markJustClosed() {
    closingExpiry = leases.expiryAfter(TIME_TO_CLOSE);
  }

  /**
   * Tells whether the storage may still hold the file open. FUSE tells a file system of a close
   * only after the call has returned.
   */
  public boolean wasJustClosed() {
    return leases.holds(closingExpiry);
  }

  void dropCachedContent() {
    target = null;
    contentVersion.incrementAndGet();
  }

  @Override
  public boolean hasWrapperAt(Location at) {
    return incomplete || super.hasWrapperAt(at);
  }

  @Override
  public String storedPath() {
    return incomplete ? entry().path() : entry().payload(kind);
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public int contentVersion() {
    return contentVersion.get();
  }

  @Override
  public long nameLease() {
    return hasOtherNames ? 0 : super.nameLease();
  }

  /** Counts the names in a stat of this file. */
  public int namesIn(Stat stat) {
    return stat.links()
        - removeAtClose.size()
        - (stageLink != null && Objects.equals(stageLinkKey, stat.key()) ? 1 : 0);
  }

  /** Whether it has been removed, and no name is left by which its content could be read. */
  public boolean isGone() {
    return state == State.REMOVED && !isLinked();
  }

  public boolean isAtStageLink() {
    return requireLocation().equals(stageLink);
  }

  /** Tells whether the stored file had names besides its location when it was last seen. */
  public boolean isLinked() {
    return !incomplete && namesIn(snapshot.stat()) > (isAtStageLink() ? 0 : 1);
  }
}
