package dev.coffer.fuse.jnr;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.PathWalker.Place;
import dev.coffer.fs.volume.Volume;
import java.text.Normalizer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that were deleted or replaced while they were open.
 *
 * <p>libfuse can name a file only by its path. So it never removes an open file, but renames it to
 * an alias, {@code .fuse_hidden} and a number. To replace an open file, it makes that rename and
 * then the one that the program asked for. The first looks the same in both cases. macOS's NFS
 * client, through which FUSE-T works, does likewise with {@code .nfs.} and two numbers.
 *
 * <p>An alias exists only here, in memory. The file keeps its name in the vault for a moment, while
 * the drive shows that name as free. If a rename to the name follows, the vault sees one atomic
 * replacement. If none does, the name is deleted. A kill can therefore undo the deletion of an open
 * file, but cannot leave a saved file without its name.
 */
final class HiddenFiles {
  /** libfuse makes its second rename straight after the first, with no other work in between. */
  private static final int LIBFUSE_DELAY_MILLIS = 250;

  /** The NFS client's renames are separate requests, with lookups in between. */
  private static final int NFS_DELAY_MILLIS = 2000;

  private static final Pattern LIBFUSE_ALIAS = Pattern.compile("\\.fuse_hidden\\p{XDigit}{16}");
  private static final Pattern NFS_ALIAS =
      Pattern.compile("\\.nfs\\.\\p{XDigit}{8}\\.\\p{XDigit}{4}");

  private final Volume volume;
  private final FailedDeletions failures;
  private final boolean usesNfsClient;
  private final Executor later;

  /** The open files, by the last name of their aliases. Only a free name becomes an alias. */
  private final Map<String, Node> aliases = new ConcurrentHashMap<>();

  /** The deletions that have not reached the vault, by their composed paths. */
  private final Map<String, Deletion> pending = new ConcurrentHashMap<>();

  HiddenFiles(Volume volume, FailedDeletions failures, boolean usesNfsClient, Executor later) {
    this.volume = volume;
    this.failures = failures;
    this.usesNfsClient = usesNfsClient;
    this.later = later;
  }

  /** Returns an executor that waits for longer than the second rename of a replacement takes. */
  static Executor delay(boolean usesNfsClient) {
    return CompletableFuture.delayedExecutor(
        usesNfsClient ? NFS_DELAY_MILLIS : LIBFUSE_DELAY_MILLIS,
        MILLISECONDS,
        task -> new Daemons("coffer-delete").newThread(task).start());
  }

  /** Tells whether a rename has the form of a rename to an alias. */
  boolean isRenameToAlias(String from, String to) {
    String name = StoredFiles.nameOf(to);
    return (LIBFUSE_ALIAS.matcher(name).matches()
            || (usesNfsClient && NFS_ALIAS.matcher(name).matches()))
        && StoredFiles.parentOf(from).equals(StoredFiles.parentOf(to));
  }

  /**
   * Gives an open file its alias, and schedules the deletion of its name.
   *
   * @param open the node that is open; not the one at {@code place} if a sync client replaced it
   */
  void hide(String path, Place place, String alias, Node open) throws FsException {
    if (volume.isReadOnly()) {
      throw new FsException(Errno.EROFS);
    }
    Deletion deletion = new Deletion(keyOf(path), place, open);
    aliases.put(StoredFiles.nameOf(alias), open);
    pending.put(deletion.key, deletion);
    later.execute(deletion::finish);
  }

  /**
   * Replaces one alias by another, and returns false if {@code from} is none. libfuse asks for that
   * if the NFS client removes its alias before the file's close has arrived.
   */
  boolean renameAlias(String from, String to) {
    Node file = aliases.remove(StoredFiles.nameOf(from));
    if (file != null) {
      aliases.put(StoredFiles.nameOf(to), file);
    }
    return file != null;
  }

  /** Returns the file that a path is the alias of. */
  @Nullable Node aliasedBy(String path) {
    return aliases.isEmpty() ? null : aliases.get(StoredFiles.nameOf(path));
  }

  /** Tells whether a path is deleted on the drive, but not yet in the vault. */
  boolean isDeleted(String path) {
    return !pending.isEmpty() && pending.containsKey(keyOf(path));
  }

  /** Cancels the deletion of a path that a rename is about to replace. Tells if there was one. */
  boolean cancel(String path) {
    Deletion deletion = pending.isEmpty() ? null : pending.get(keyOf(path));
    return deletion != null && deletion.cancel();
  }

  /** Finishes the deletion of a path that is about to be made again. */
  void finishAt(String path) {
    finish(deletion -> deletion.key.equals(keyOf(path)));
  }

  /** Finishes the deletions in a directory that is about to be synced or removed. */
  void finishIn(Node directory) {
    finish(deletion -> deletion.place.directory() == directory);
  }

  /** Finishes the deletions at any depth in a directory whose path is about to change. */
  void finishBelow(String path) {
    finish(deletion -> deletion.key.startsWith(keyOf(path) + "/"));
  }

  /** Handles the removal of an alias. Returns false if the path is none. */
  boolean forgetAlias(String path) {
    Node file = aliases.remove(StoredFiles.nameOf(path));
    finish(deletion -> deletion.open == file);
    return file != null;
  }

  /**
   * Forgets the closed files, since libfuse does not remove an alias whose directory is gone. The
   * NFS client's aliases stay: it may close a file between its two renames, and it looks the alias
   * up after the close in order to remove it.
   */
  void forgetClosed(Predicate<Node> isOpen) {
    aliases.forEach(
        (name, file) -> {
          if (!NFS_ALIAS.matcher(name).matches() && !isOpen.test(file)) {
            forgetAlias(name);
          }
        });
  }

  /** Finishes every deletion, at the unmount. */
  void finishAll() {
    finish(deletion -> true);
  }

  private void finish(Predicate<Deletion> which) {
    if (!pending.isEmpty()) {
      pending.values().stream().filter(which).forEach(Deletion::finish);
    }
  }

  private static String keyOf(String path) {
    return Normalizer.normalize(path, Normalizer.Form.NFC);
  }

  /** A deletion that is either finished or cancelled, once. */
  private final class Deletion {
    private final String key;
    private final Place place;
    private final Node open;

    Deletion(String key, Place place, Node open) {
      this.key = key;
      this.place = place;
      this.open = open;
    }

    synchronized boolean cancel() {
      return pending.remove(key, this);
    }

    synchronized void finish() {
      if (pending.get(key) != this) {
        return;
      }
      try {
        Name name = place.entry();
        // A file that a sync client has put there since is not the one that was deleted.
        if (volume.lookup(place.directory(), name) == place.node()) {
          volume.unlink(place.directory(), name);
        }
      } catch (FsException e) {
        failures.add(place, e);
      } finally {
        pending.remove(key, this);
      }
    }
  }
}
