package dev.coffer.fs.history;

import dev.coffer.fs.engine.VaultVolume;
import dev.coffer.fs.history.Keeper.Kept;
import dev.coffer.fs.history.Places.Place;
import dev.coffer.fs.history.log.Change;
import dev.coffer.fs.history.log.Change.Content;
import dev.coffer.fs.history.log.ChangeLog;
import dev.coffer.fs.history.log.ChangeLog.Pending;
import dev.coffer.fs.history.log.HistoryFolder;
import dev.coffer.fs.history.log.SavedNode;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes that programs ask for while history is on, and records each with what it has
 * destroyed. A change never fails because its record or its old content could not be kept.
 */
final class Recorder {
  /** A file that is less than a minute old may still be growing, and is copied only up to this. */
  private static final long MAX_NEW_FILE_COPY = 1L << 20;

  /** A file that is written in place is copied at most this often. */
  static final Duration COPY_INTERVAL = Duration.ofMinutes(10);

  private static final long SECOND = 1_000_000;

  private final VaultVolume volume;
  private final ChangeLog log;
  private final Retention retention;
  private final Keeper keeper;
  private final RecentNodes recent = new RecentNodes();
  private final Places places;

  /**
   * They keep a name with its node from the lookup to the change, and a file still for its copy.
   */
  private final Object[] directoryLocks = Stream.generate(Object::new).limit(64).toArray();

  private final Object[] fileLocks = Stream.generate(Object::new).limit(256).toArray();

  Recorder(VaultVolume volume, ChangeLog log, Retention retention, HistoryEvents events) {
    this.volume = volume;
    this.log = log;
    this.retention = retention;
    this.keeper = new Keeper(volume, retention, recent, events);
    this.places = new Places(volume, recent);
  }

  private static int stripe(Node node, Object[] locks) {
    return (int) (node.id() % locks.length);
  }

  /**
   * Runs a call that makes a name.
   *
   * @param nodeOf gives the new node, if the call's result has one
   */
  <T> T create(
      Node directory, Name name, Kind kind, FsCall<T> call, Function<T, @Nullable Node> nodeOf)
      throws FsException {
    Place place = places.of(directory, name, kind);
    if (place.isIgnored()) {
      return call.call();
    }
    beforeEntryChange(directory, /* isDeletion= */ false);
    T result = call.call();
    try (Pending pending = log.begin()) {
      Node node = nodeOf.apply(result);
      if (node != null) {
        RecentNodes.Facts facts = recent.of(node);
        facts.created = pending.time;
        facts.noted = pending.time;
      }
      pending.add(Change.of(Change.Type.CREATED, pending.time, place.path(), "", kind));
    }
    return result;
  }

  void unlink(Node directory, Name name) throws FsException {
    synchronized (directoryLocks[stripe(directory, directoryLocks)]) {
      Node node = volume.lookup(directory, name);
      if (node == null || node.kind() == Kind.DIRECTORY) {
        volume.unlink(directory, name); // It fails with the right errno.
        return;
      }
      try (Pending pending = log.begin()) {
        Change change = removal(pending, Change.Type.DELETED, directory, name, node);
        if (change == null) {
          volume.unlink(directory, name);
          return;
        }
        beforeEntryChange(directory, /* isDeletion= */ true);
        Attributes about = volume.attributesWithoutStoring(node);
        boolean moves = node.kind() == Kind.FILE && about.links() <= 1;
        Kept kept =
            keeper.keep(
                pending,
                change,
                node,
                moves
                    ? (folder, as) -> volume.moveDeleted(directory, name, folder, as)
                    : (folder, as) -> keeper.copy(node, folder, as, Keeper.MAX_SMALL_COPY));
        boolean isGone = moves && kept.change().hasKeptFile();
        keeper.commit(pending, kept, isGone ? () -> {} : () -> volume.unlink(directory, name));
      }
    }
  }

  void removeDirectory(Node directory, Name name) throws FsException {
    synchronized (directoryLocks[stripe(directory, directoryLocks)]) {
      Node node = volume.lookup(directory, name);
      try (Pending pending = log.begin()) {
        Change change =
            node == null || node.kind() != Kind.DIRECTORY
                ? null
                : removal(pending, Change.Type.DELETED, directory, name, node);
        if (node == null || change == null) {
          volume.removeDirectory(directory, name);
          return;
        }
        beforeEntryChange(directory, /* isDeletion= */ true);
        keeper.commit(
            pending,
            keeper.keepInRecord(change, node),
            () -> volume.removeDirectory(directory, name));
      }
    }
  }

  void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    withBothLocked(
        directory,
        newDirectory,
        () -> renameLocked(directory, name, newDirectory, newName, replace));
  }

  private void withBothLocked(Node directory, Node other, Cleanup.Step step) throws FsException {
    int first = stripe(directory, directoryLocks);
    int second = stripe(other, directoryLocks);
    synchronized (directoryLocks[Math.min(first, second)]) {
      synchronized (directoryLocks[Math.max(first, second)]) {
        step.run();
      }
    }
  }

  /** Runs an exchange, and records it as three moves, by way of a path that no file can have. */
  void exchange(Node directory, Name name, Node otherDirectory, Name otherName, Cleanup.Step swap)
      throws FsException {
    withBothLocked(
        directory,
        otherDirectory,
        () -> {
          Node one = volume.lookup(directory, name);
          Node other = volume.lookup(otherDirectory, otherName);
          if (one == null || other == null || one == other) {
            swap.run(); // It fails, or moves nothing.
            return;
          }
          Place first = places.of(directory, name, one.kind());
          Place second = places.of(otherDirectory, otherName, other.kind());
          if (first.isIgnored() && second.isIgnored()) {
            swap.run();
            return;
          }
          beforeEntryChange(directory, /* isDeletion= */ false);
          beforeEntryChange(otherDirectory, /* isDeletion= */ false);
          swap.run();
          String spare = "/" + HistoryFolder.NAME;
          recordMove(one, first, first.path(), spare);
          recordMove(other, second, second.path(), first.path());
          recordMove(one, first, spare, second.path());
        });
  }

  private void recordMove(Node node, Place origin, String from, String to) throws FsException {
    try (Pending pending = log.begin()) {
      places.noteRename(node, origin, pending.time);
      pending.add(Change.of(Change.Type.MOVED, pending.time, to, from, node.kind()));
    }
  }

  private void renameLocked(
      Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    Cleanup.Step rename =
        () ->
            retention.retrying(
                0, () -> volume.rename(directory, name, newDirectory, newName, replace));
    Node source = volume.lookup(directory, name);
    Node target = source == null ? null : volume.lookup(newDirectory, newName);
    if (source == null
        || source == target
        || (target != null
            && (!replace
                || (source.kind() == Kind.DIRECTORY) != (target.kind() == Kind.DIRECTORY)))) {
      rename.run(); // It fails, or moves nothing.
      return;
    }
    Place from = places.of(directory, name, source.kind());
    Place to = places.of(newDirectory, newName, source.kind());
    if (!from.isIgnored() || !to.isIgnored()) {
      beforeEntryChange(directory, /* isDeletion= */ false);
      beforeEntryChange(newDirectory, /* isDeletion= */ false);
    }
    try (Pending pending = log.begin()) {
      Change change =
          target == null
              ? null
              : removal(pending, Change.Type.REPLACED, newDirectory, newName, target);
      if (target == null || change == null) {
        rename.run();
      } else {
        keeper.commit(
            pending,
            keeper.keep(
                pending, change, target, (folder, as) -> keeper.linkOrCopy(target, folder, as)),
            rename);
      }
    }
    if (!from.isIgnored() || !to.isIgnored()) {
      recordMove(source, from, from.path(), to.path());
    }
  }

  /** Keeps a file's content before it is cut to nothing. */
  void beforeEmptying(Node file) {
    beforeOverwrite(file, /* isInPlace= */ false);
  }

  /** Keeps a file's content before a part of it is changed, unless that was done a moment ago. */
  void beforeWriteInPlace(Node file) {
    beforeOverwrite(file, /* isInPlace= */ true);
  }

  private void beforeOverwrite(Node file, boolean isInPlace) {
    synchronized (fileLocks[stripe(file, fileLocks)]) {
      long now = log.now();
      if (isInPlace && now - recent.peek(file).copied < COPY_INTERVAL.toSeconds() * SECOND) {
        return;
      }
      quietly(() -> copyBeforeOverwrite(file, isInPlace, now));
    }
  }

  private void copyBeforeOverwrite(Node file, boolean isInPlace, long now) throws FsException {
    Place place = places.of(file);
    Attributes about = volume.attributesWithoutStoring(file);
    boolean isNew = places.isNew(file, now);
    if (about.links() == 0
        || !places.isWanted(file, place, now)
        || (isInPlace && isNew && about.size() > MAX_NEW_FILE_COPY)) {
      return;
    }
    try (Pending pending = log.begin()) {
      Change change =
          new Change(
              Change.Type.REPLACED,
              pending.time,
              place.path(),
              place.ownerPath(),
              Kind.FILE,
              Content.KEPT,
              about.size(),
              null);
      if (about.size() > 0) {
        recent.of(file).copied = now;
      }
      keeper.commit(
          pending,
          isInPlace && about.size() > Keeper.MAX_SMALL_COPY
              ? new Kept(change.with(Content.NOT_KEPT), null)
              : keeper.keep(
                  pending,
                  change,
                  file,
                  (folder, as) -> keeper.copy(file, folder, as, Keeper.MAX_COPY)),
          () -> {});
    }
  }

  /** Records a node's attributes before they change, unless that was done within a second. */
  void beforeAttributeChange(Node node) {
    long now = log.now();
    RecentNodes.Facts facts = recent.of(node);
    facts.modifiedBeforeDeletions = null;
    if (now - facts.noted >= SECOND) {
      facts.noted = now;
      quietly(() -> recordAttributes(node));
    }
  }

  /** A change of a directory's entries changes its mtime. A run of such changes gets one record. */
  private void beforeEntryChange(Node directory, boolean isDeletion) {
    long now = log.now();
    RecentNodes.Facts facts = recent.of(directory);
    long pause = now - facts.noted;
    facts.noted = now;
    if (!isDeletion) {
      facts.modifiedBeforeDeletions = null;
    } else if (facts.modifiedBeforeDeletions == null || pause >= Places.MINUTE) {
      quietly(() -> facts.modifiedBeforeDeletions = volume.attributes(directory).modified());
    }
    if (pause >= SECOND) {
      quietly(() -> recordAttributes(directory));
    }
  }

  private void recordAttributes(Node node) throws FsException {
    Place place = places.of(node);
    if (!place.isIgnored() && volume.attributesWithoutStoring(node).links() > 0) {
      SavedNode old = SavedNode.of(volume, node);
      try (Pending pending = log.begin()) {
        pending.add(Change.ofAttributes(pending.time, place.path(), node.kind(), old));
      }
    }
  }

  /** Tells whether this is a file that a program has deleted or replaced, and history has kept. */
  boolean isKept(Node node) {
    return log.keepsFilesIn(volume.parent(node));
  }

  /**
   * Gives history a copy of a kept file that a program still has open and is about to change. The
   * program's file is then deleted, as it would have been without history.
   */
  void separateIfKept(Node file) throws FsException {
    if (!isKept(file)) {
      return;
    }
    synchronized (fileLocks[stripe(file, fileLocks)]) {
      keeper.replaceByCopy(file);
    }
  }

  /** Describes the removal of a name. Returns null if its node is not worth keeping. */
  private @Nullable Change removal(
      Pending pending, Change.Type type, Node directory, Name name, Node node) throws FsException {
    Place place = places.of(directory, name, node.kind());
    // A rename over a file with an ordinary name is a save of that name, wherever the file was
    // before.
    boolean mayBeBackup = type == Change.Type.DELETED || TemporaryNames.isTemporary(name.text());
    String former = mayBeBackup ? places.formerPath(node, place, pending.time) : null;
    if (former == null && !places.isWanted(node, place, pending.time)) {
      return null;
    }
    return new Change(
        former == null
            ? type
            : places.isOccupied(former) ? Change.Type.REPLACED : Change.Type.DELETED,
        pending.time,
        place.path(),
        former != null ? former : place.ownerPath(),
        node.kind(),
        Content.KEPT,
        node.kind() == Kind.FILE ? volume.attributesWithoutStoring(node).size() : 0,
        null);
  }

  /** If the node cannot be read, the change that follows fails too, or replaces it. */
  private static void quietly(Cleanup.Step step) {
    Cleanup.runOrLog(step, Level.DEBUG, "History could not record a change: ");
  }
}
