package dev.coffer.fs.namespace;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.RecordFolder;
import dev.coffer.fs.layout.SmallFiles;
import dev.coffer.fs.names.TopLevelName;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.Events;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the directories that two devices have moved to different places. After a sync both names
 * lead to one content folder, and emptying either would empty the other.
 *
 * <p>Each move leaves a record of the directory's new entry, and removes that of its old one. A
 * directory has two names if two of its records lead to entries that still name it.
 */
public final class MovedDirectories {
  public static final String FOLDER = TopLevelName.MOVES.text();

  private static final String FIRST_LINE = "coffer move 1\n";
  private static final int TAG_LENGTH = 16;
  private static final Pattern RECORD = Pattern.compile("\\p{XDigit}{16}-\\p{XDigit}{16}");

  /** Some storage does not change a folder's times when an entry arrives. */
  private static final Duration MAX_INDEX_AGE = Duration.ofMinutes(1);

  private final Store store;
  private final SmallFiles smallFiles;
  private final Leases leases;
  private final DeferredSyncs deferredSyncs;
  private final Events events;
  private final RecordFolder records;
  private volatile Index index = new Index(null, Map.of(), Leases.EXPIRED, Leases.EXPIRED);

  /**
   * The cached listing of the records.
   *
   * @param suspects the records of each directory that has several, by the directory's tag
   * @param checkExpiry when to look at the folder's stat again
   */
  private record Index(
      @Nullable Stat folder, Map<String, List<String>> suspects, long checkExpiry, long expiry) {}

  public MovedDirectories(
      Store store,
      SmallFiles smallFiles,
      Leases leases,
      DeferredSyncs deferredSyncs,
      Events events,
      RecordFolder records) {
    this.store = store;
    this.smallFiles = smallFiles;
    this.leases = leases;
    this.deferredSyncs = deferredSyncs;
    this.events = events;
    this.records = records;
  }

  private static String tagOf(DirectoryNode directory) {
    return StateFolder.digest(directory.folder);
  }

  private static String pathOf(DirectoryNode directory, Entry entry) {
    return FOLDER
        + "/"
        + tagOf(directory)
        + "-"
        + StateFolder.digest(entry.payload(Kind.DIRECTORY));
  }

  /** A record of a move that then fails leads nowhere, and does no harm. */
  void beforeMove(DirectoryNode directory, Location to) throws FsException {
    // Programs often rename what they have just made, and no other device can have moved that.
    if (!directory.isJustMade()) {
      String payload = to.entry().payload(Kind.DIRECTORY);
      deferredSyncs.deferRecords(
          directory, records.write(pathOf(directory, to.entry()), FIRST_LINE, payload));
    }
  }

  /** Follows a move away from {@code entry}, or its removal. */
  void afterLeaving(DirectoryNode directory, Entry entry) throws FsException {
    if (records.exists()
        && records.remove(pathOf(directory, entry))
        && index.suspects.containsKey(tagOf(directory))) {
      index = new Index(null, Map.of(), Leases.EXPIRED, Leases.EXPIRED);
    }
  }

  boolean hasTwoNames(DirectoryNode directory) throws FsException {
    Map<String, List<String>> suspects = suspects();
    List<String> own = suspects.isEmpty() ? null : suspects.get(tagOf(directory));
    if (own == null) {
      return false;
    }
    Set<String> live = new HashSet<>();
    for (String record : own) {
      String payload = records.read(FOLDER + "/" + record, FIRST_LINE);
      if (payload != null
          && directory.directoryId.equals(smallFiles.readText(payload, Layout.MAX_ID_LENGTH))) {
        live.add(payload);
      }
    }
    return live.size() > 1;
  }

  /**
   * Fails if taking a node out of {@code from} would also take it from a directory's other name.
   * Programs may still delete the temporary files that they make during the conflict.
   *
   * @param to where the node is to go, or null if it is to be deleted
   */
  void requireNotSharedByTwoNames(VaultNode node, DirectoryNode from, @Nullable DirectoryNode to)
      throws FsException {
    if (node.wasMadeDuringConflict || suspects().isEmpty()) {
      return;
    }
    for (DirectoryNode above = from; above != null; above = above.parent()) {
      if ((to == null || !above.contains(to)) && hasTwoNames(above)) {
        events.conflict(above);
        throw new FsException(
            Errno.EBUSY,
            "Two devices have moved a folder above it to different places; remove one of its names with rmdir or 'coffer check --repair'");
      }
    }
  }

  /** Tells whether a directory, or one above it, has two names. */
  boolean isInConflict(DirectoryNode directory) throws FsException {
    if (suspects().isEmpty()) {
      return false;
    }
    DirectoryNode parent = directory.parent();
    return hasTwoNames(directory) || (parent != null && isInConflict(parent));
  }

  private Map<String, List<String>> suspects() throws FsException {

    Index known = index;
    if (!leases.holds(known.checkExpiry)) {
      return readSuspects();
    }
    renewEarly();
    return known.suspects;
  }

  /** On slow storage, looks at the records in the background if their lease is about to end. */
  public void renewEarly() {
    if (leases.isDueForRenewal(index.checkExpiry)) {
      leases.renewals.start(this, this::readSuspects);
    }
  }

  private Map<String, List<String>> readSuspects() throws FsException {
    Index known = index;
    // These conflicts come from sync clients, so even a shared vault may believe the answer a
    // while.
    long checkExpiry = leases.expiryAfter(Leases.USUAL);
    Stat folder = store.stat(FOLDER);
    if (folder != null
        && known.folder != null
        && Revalidator.sameContent(known.folder, folder)
        && leases.holds(known.expiry)) {
      known = new Index(folder, known.suspects, checkExpiry, known.expiry);
    } else {
      Map<String, List<String>> byDirectory =
          (folder == null ? List.<String>of() : records.list(FOLDER))
              .stream()
                  .filter(RECORD.asMatchPredicate())
                  .collect(
                      Collectors.groupingBy(
                          name -> name.substring(0, TAG_LENGTH),
                          HashMap::new,
                          Collectors.toList()));
      byDirectory.values().removeIf(own -> own.size() < 2);
      known = new Index(folder, byDirectory, checkExpiry, leases.expiryAfter(MAX_INDEX_AGE));
    }
    index = known;
    return known.suspects;
  }
}
