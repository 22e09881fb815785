package dev.coffer.fs.history;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.history.log.Change;
import dev.coffer.fs.history.log.Change.Content;
import dev.coffer.fs.history.log.ChangeLog;
import dev.coffer.fs.history.log.HistoryFolder;
import dev.coffer.fs.history.log.SavedNode;
import dev.coffer.fs.history.log.Segment;
import dev.coffer.fs.history.log.Setting;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Volume;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A vault's trash and earlier versions: listing, restoring and purging them. Paths are those of the
 * decrypted tree, and links in them are not followed.
 */
public final class History {
  private final HistoryFolder folder;
  private final Volume volume;
  private final Upkeep upkeep;
  private final ChangeLog log;
  private final Retention retention;
  private final Catalog catalog;

  History(HistoryFolder folder, Upkeep upkeep) {
    this.folder = folder;
    this.volume = folder.volume;
    this.upkeep = upkeep;
    this.log = upkeep.log;
    this.retention = upkeep.retention;
    this.catalog = new Catalog(folder, log);
  }

  public HistorySettings settings() throws FsException {
    retention.listAndMeasure();
    return HistorySettings.of(folder.setting());
  }

  /** Tells whether anyone has ever switched history on or off. */
  public boolean wasEverSet() throws FsException {
    folder.segments();
    return folder.exists();
  }

  /** Changes the settings for every device. What is kept already stays until it is too old. */
  public void configure(HistorySettings settings) throws FsException {
    requireWritable();
    retention.retrying(
        0, () -> folder.store(log.now(), settings.isOn(), settings.keep(), settings.maxSize()));
    retention.enforce(/* thins= */ false);
  }

  /** Returns what was known at the volume's last refresh. It does not touch the storage. */
  public HistoryStatus status() {
    return new HistoryStatus(HistorySettings.of(folder.setting()).isOn(), retention.size());
  }

  /**
   * Tells whether history, if it is on, keeps whatever is deleted at a path, and has room for this
   * many bytes. A program that deletes without asking its user should ask if this is false.
   */
  public boolean covers(String path, long size) throws FsException {
    return !TemporaryNames.mayBeLeftOut(HistoryPaths.normalize(path))
        && size <= retention.maxSize();
  }

  /** Writes the records that wait in memory, so that other processes see every change so far. */
  public void writeRecords() throws FsException {
    log.flush();
  }

  /** Thins, and deletes what is too old or too much. A host does this by itself once an hour. */
  public void tidy() throws FsException {
    requireWritable();
    upkeep.pass();
  }

  /** Returns the versions at a path and below it, the newest first. */
  public List<Version> list(String path) throws FsException {
    return newestFirst(versionsWithin(comparable(path)));
  }

  /** Returns the versions of one path, the newest first. */
  public List<Version> versionsOf(String path) throws FsException {
    String wanted = comparable(path);
    return newestFirst(catalog.find(each -> each.isVersion() && each.ownerPath().equals(wanted)));
  }

  private static String comparable(String path) {
    return HistoryPaths.composed(HistoryPaths.normalize(path));
  }

  private List<Recorded> versionsWithin(String top) throws FsException {
    return catalog.find(each -> each.isVersion() && HistoryPaths.isWithin(each.ownerPath(), top));
  }

  private static List<Version> newestFirst(List<Recorded> records) {
    List<Version> versions = new ArrayList<>(records.stream().map(Recorded::toVersion).toList());
    Collections.reverse(versions);
    return versions;
  }

  /** Returns the deleted files and trees, the newest first. */
  public List<DeletedItem> trash() throws FsException {
    List<DeletedItem> items = new ArrayList<>();
    for (List<Recorded> tree : trees(versionsWithin(HistoryPaths.ROOT))) {
      items.add(
          new DeletedItem(
              tree.get(0).toVersion(),
              (int) tree.stream().filter(each -> each.change().kind() != Kind.DIRECTORY).count(),
              tree.stream().mapToLong(each -> each.change().size()).sum()));
    }
    return items;
  }

  private static List<List<Recorded>> trees(List<Recorded> versions) {
    return Deletions.trees(versions.stream().filter(Recorded::isDeletion).toList());
  }

  /** Returns a kept file's path in the {@linkplain HistoryVolume#unwrap volume below}, to read. */
  public Optional<String> keptPath(Version version) throws FsException {
    for (Recorded found : catalog.withId(version.id())) {
      if (found.change().hasKeptFile()) {
        return Optional.of(found.segment().keptPath(found.change()));
      }
    }
    return Optional.empty();
  }

  /**
   * Restores what was last deleted or replaced at a path. For a folder, that is the last run of
   * deletions in it, whether or not the folder itself went too.
   */
  public Restored restoreLatest(String path, String to) throws FsException {
    String top = comparable(path);
    return editing(
        () -> {
          List<Recorded> versions =
              versionsWithin(top).stream()
                  .filter(each -> each.isDeletion() || each.ownerPath().equals(top))
                  .toList();
          if (versions.isEmpty()) {
            throw new FsException(
                Errno.ENOENT, "History holds nothing that was deleted or replaced there");
          }
          Recorded last = versions.get(versions.size() - 1);
          boolean isFile = last.ownerPath().equals(top) && last.change().kind() != Kind.DIRECTORY;
          return restoreRemoved(
              isFile
                  ? List.of(last)
                  : Deletions.lastRun(versions.stream().filter(Recorded::isDeletion).toList()),
              top,
              to);
        });
  }

  /** Restores one version. A deleted folder comes with what was deleted along with it. */
  public Restored restoreVersion(String id, String to) throws FsException {
    return editing(
        () -> {
          Recorded version = requireVersion(id);
          return restoreRemoved(treeBelow(version), version.ownerPath(), to);
        });
  }

  private Recorded requireVersion(String id) throws FsException {
    return catalog.withId(id).stream()
        .filter(Recorded::isVersion)
        .findAny()
        .orElseThrow(() -> new FsException(Errno.ENOENT, "History has no version with that id"));
  }

  /** Returns a version, and after it all that was deleted along with it if it is a directory. */
  private List<Recorded> treeBelow(Recorded version) throws FsException {
    if (version.change().kind() != Kind.DIRECTORY) {
      return List.of(version);
    }
    List<Recorded> earlier = versionsWithin(version.ownerPath());
    earlier.removeIf(each -> Recorded.OLDEST_FIRST.compare(each, version) > 0);
    List<List<Recorded>> trees = trees(earlier);
    return trees.isEmpty() ? List.of(version) : trees.get(0);
  }

  private Restored restoreRemoved(List<Recorded> run, String path, String to) throws FsException {
    Past root = Deletions.treeOf(run);
    return restore(
        requireNonNull(root.find(path)), root.spelled(path), to, /* removesNewer= */ false);
  }

  /** Makes a file or a folder what it was at a time. What is newer moves into history. */
  public Restored restoreAt(String path, Instant time, String to) throws FsException {
    long micros = ChangeLog.micros(time);
    String top = HistoryPaths.normalize(path);
    return editing(
        () -> {
          Catalog.Found found = catalog.search(each -> Replay.needs(each, micros));
          Past past = Replay.treeAt(found.records(), micros).find(top);
          if (past == null || !RestorePlan.exists(volume, past)) {
            throw new FsException(Errno.ENOENT, "Nothing was there at that time");
          }
          Restored result = restore(past, top, to, /* removesNewer= */ true);
          boolean lacksRecords =
              found.damaged().stream().anyMatch(segment -> segment.mayReachPast(micros));
          return lacksRecords ? result.withNotKept(top) : result;
        });
  }

  /** Tells whether a time lies before history was switched on, or before what it still keeps. */
  public boolean beginsAfter(Instant time) throws FsException {
    long micros = ChangeLog.micros(time);
    List<Segment> segments = folder.segments();
    Setting setting = folder.setting();
    return setting == null
        || micros < log.now() - HistorySettings.of(setting).keep().toSeconds() * 1_000_000
        || (micros < setting.time()
            && segments.stream().allMatch(each -> each.id.startMicros() > micros));
  }

  private Restored restore(Past past, String from, String to, boolean removesNewer)
      throws FsException {
    boolean isInPlace = comparable(to).equals(HistoryPaths.composed(from));
    String target = isInPlace ? from : HistoryPaths.normalize(to);
    if (!folder.exists()) {
      throw new FsException(Errno.ENOENT, "This vault has no history");
    }
    Map<String, @Nullable SavedNode> parents = deletedDirectoriesAbove(target);
    RestorePlan plan;
    try (ChangeLog.Pending pending = log.beginAlone()) {
      RestoreSteps steps = new RestoreSteps(volume, log, pending);
      plan = new RestorePlan(volume, steps, isInPlace, removesNewer);
      plan.restore(past, target, parent -> parents.get(HistoryPaths.composed(parent)));
      steps.run(retention.maxSize());
    }
    Cleanup.ignoring(log::endSegments, Errno.ENOSPC, Errno.EDQUOT); // It is tried again later.
    catalog.mark(plan.undone, each -> Content.RESTORED);
    return new Restored(plan.restored, plan.replaced, plan.removed, List.copyOf(plan.notKept));
  }

  /** A private folder must not come back open to all just because one file of it is restored. */
  private Map<String, @Nullable SavedNode> deletedDirectoriesAbove(String path) throws FsException {
    Map<String, @Nullable SavedNode> found = new HashMap<>();
    String parent = HistoryPaths.composed(HistoryPaths.parentOf(path));
    if (HistoryPaths.find(volume, parent) == null) {
      catalog
          .find(
              each ->
                  each.isDeletion()
                      && each.change().kind() == Kind.DIRECTORY
                      && HistoryPaths.isWithin(parent, each.ownerPath()))
          .forEach(each -> found.put(each.ownerPath(), each.change().saved()));
    }
    return found;
  }

  /**
   * Deletes for good all that is known of a path and of what lay below it.
   *
   * @param olderThan {@link Instant#MAX} for everything
   * @return how many versions there were
   */
  public int purge(String path, Instant olderThan) throws FsException {
    String top = comparable(path);
    long micros = ChangeLog.micros(olderThan);
    return editing(
        () -> {
          endOwnSegments();
          List<Recorded> records =
              catalog.find(each -> each.time() < micros && mentions(each.change(), top));
          catalog.mark(records, each -> Content.ERASED);
          return (int) records.stream().filter(Recorded::isVersion).count();
        });
  }

  private static boolean mentions(Change change, String top) {
    return HistoryPaths.isWithin(HistoryPaths.composed(change.path()), top)
        || (change.type() != Change.Type.RESTORED
            && HistoryPaths.isWithin(HistoryPaths.composed(change.other()), top));
  }

  /** Deletes a deleted file or tree for good, with the earlier versions of its files. */
  public void purge(DeletedItem item) throws FsException {
    editing(
        () -> {
          endOwnSegments();
          return purgeDeletions(treeBelow(requireVersion(item.top().id())));
        });
  }

  public void emptyTrash() throws FsException {
    editing(
        () -> {
          endOwnSegments();
          return purgeDeletions(catalog.find(each -> each.isVersion() && each.isDeletion()));
        });
  }

  private int purgeDeletions(List<Recorded> deletions) throws FsException {
    Map<String, Long> deletedAt = new HashMap<>();
    Set<String> ids = new HashSet<>();
    for (Recorded each : deletions) {
      deletedAt.merge(each.ownerPath(), each.time(), Math::max);
      ids.add(each.id());
    }
    List<Recorded> records =
        catalog.find(
            each ->
                each.time()
                        <= deletedAt.getOrDefault(
                            HistoryPaths.composed(each.ownerPath()), Long.MIN_VALUE)
                    && each.change().type() != Change.Type.MOVED
                    && (!each.isDeletion() || ids.contains(each.id())));
    catalog.mark(records, each -> Content.ERASED);
    return records.size();
  }

  /** Only an ended log can be written anew without the purged names. Purging needs no room. */
  private void endOwnSegments() throws FsException {
    Cleanup.ignoring(log::endSegments, Errno.ENOSPC, Errno.EDQUOT);
  }

  private <T> T editing(FsCall<T> edit) throws FsException {
    requireWritable();
    return Locks.holding(
        retention.lock,
        () -> {
          T result = edit.call();
          retention.listAndMeasure();
          return result;
        });
  }

  private void requireWritable() throws FsException {
    if (volume.isReadOnly()) {
      throw new FsException(Errno.EROFS);
    }
  }
}
