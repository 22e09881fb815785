package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.mount.NativeBuffer;
import java.util.function.Consumer;

/**
 * Keeps the kernel from counting the removal of a hard link twice.
 *
 * <p>The kernel lowers a file's link count itself, once the caller of {@code unlink} runs again. If
 * a reply to another program brings the lower count before that, the count can reach zero, and
 * {@code link} then fails with {@code ENOENT} for a file that exists. Programs that compete for a
 * lock file meet this within seconds.
 *
 * <p>So for a moment after a name is removed, {@code FUSE_NOTIFY_INVAL_INODE} precedes each reply
 * with that file's attributes. Since Linux 5.8 the kernel then gives them to the program that
 * asked, but does not cache them.
 */
final class LinkCounts {
  private static final int NOTIFY_INVAL_INODE = 2;
  private static final int NOTICE_SIZE = 40;

  /** As the offset, this leaves the file's pages alone, so the notification waits for none. */
  private static final long ATTRIBUTES_ONLY = -1;

  /** How long the caller of {@code unlink} may take to run again on a busy machine. */
  private static final long WAKE_UP_NANOS = 1_000_000_000;

  private final Volume volume;
  private final KernelNodes nodes;
  private final Consumer<NativeBuffer> notifier;
  private final NativeBuffer notice = new NativeBuffer(NOTICE_SIZE);

  /** Until the kernel has been told of a hard link, a removal needs no extra lookup. */
  private volatile boolean hasReportedLinks;

  /** When a file lost a name, and which content it had then. */
  record Removal(long nanoTime, int contentVersion) {}

  LinkCounts(Volume volume, KernelNodes nodes, Consumer<NativeBuffer> notifier) {
    this.volume = volume;
    this.nodes = nodes;
    this.notifier = notifier;
  }

  /** Runs a step that removes or replaces a name. */
  void whileRemoving(Node directory, Name name, Cleanup.Step step) throws FsException {
    Node file = hasReportedLinks ? volume.lookup(directory, name) : null;
    if (file == null) {
      step.run();
      return;
    }
    nodes.noteRemoval(file, new Removal(System.nanoTime(), file.contentVersion()));
    step.run();
    // On slow storage the step may have used up the time.
    nodes.noteRemoval(file, new Removal(System.nanoTime(), file.contentVersion()));
  }

  /** Is called before a reply with a node's attributes is sent. */
  void beforeReporting(Node node, Attributes attributes) {
    if (attributes.links() > 1 && node.kind() != Kind.DIRECTORY) {
      hasReportedLinks = true;
    }
    Removal removal = hasReportedLinks && attributes.links() > 0 ? nodes.lastRemoval(node) : null;
    // After a change from outside, the kernel must take the new size, or it would cut reads short.
    if (removal != null
        && removal.contentVersion() == node.contentVersion()
        && System.nanoTime() - removal.nanoTime() < WAKE_UP_NANOS) {
      invalidateAttributes(node);
    }
  }

  private synchronized void invalidateAttributes(Node node) {
    notice.bytes.clear().putInt(NOTICE_SIZE).putInt(NOTIFY_INVAL_INODE).putLong(0);
    notice.bytes.putLong(node.id()).putLong(ATTRIBUTES_ONLY).putLong(0);
    notifier.accept(notice);
  }
}
