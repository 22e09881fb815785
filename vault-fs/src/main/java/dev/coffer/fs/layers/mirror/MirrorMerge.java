package dev.coffer.fs.layers.mirror;

import dev.coffer.fs.layers.base.StackFolders;
import dev.coffer.fs.layers.replica.Copies;
import dev.coffer.fs.layers.replica.Member;
import dev.coffer.fs.layers.replica.Merge;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.support.Cleanup;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the copies in a mirror's members equal.
 *
 * <p>The ledgers say what Coffer changed. For changes by other programs, such as sync clients, the
 * newest intact version wins, and a second changed version becomes a conflict copy. A missing copy
 * is restored, since a deletion cannot be told from a loss.
 */
final class MirrorMerge extends Merge {
  /** The depth of a vault's entries, which lie at {@code d/XX/FOLDER/ENTRY}. */
  private static final int ENTRY_DEPTH = 4;

  /** How many bytes identify a file: enough for a header's nonce, or a directory's id. */
  private static final int IDENTITY = 32;

  private final Mirroring mirroring;
  private final MirrorHistory history;

  /** Entries that some members lack. They are handled last, when all moves are known. */
  private final List<Copies> possiblyMoved = new ArrayList<>();

  /**
   * For each identity (see {@link #identityOf}), the member that most recently changed such an
   * entry.
   */
  private final Map<String, Arrival> arrivals = new HashMap<>();

  private boolean looksForMoves;

  private record Arrival(Member member, Instant time) {}

  /**
   * Which members to believe about one entry.
   *
   * @param stale the members whose copy, or lack of one, does not count
   * @param conflicting the members that each changed the entry while the others were away
   */
  private record Ranking(List<Member> stale, List<Member> conflicting) {}

  MirrorMerge(Task task, Mirroring mirroring) throws FsException {
    super(task);
    this.mirroring = mirroring;
    this.history = new MirrorHistory(task);
  }

  @Override
  public void walk() throws FsException {
    looksForMoves = task.members().stream().filter(member -> !member.isOutdated).count() > 1;
    forEachChild(top(), this::reconcile);
    looksForMoves = false;
    possiblyMoved.forEach(copies -> attempt(copies, this::reconcilePossibleMove));
  }

  @Override
  public void reconcile(Copies entry) throws FsException {
    reconcile(entry, List.of());
  }

  /**
   * Reconciles one entry.
   *
   * @param losingParent the members in which the entry's parent folder is stale and will be removed
   */
  private void reconcile(Copies entry, List<Member> losingParent) throws FsException {
    Ranking ranking = rank(entry, losingParent);
    Copies copies = resolveTypeConflicts(entry, ranking);
    List<Member> fresh = new ArrayList<>(copies.newestFirst());
    fresh.removeAll(ranking.stale);
    if (copies.stats().isEmpty()) {
      return;
    } else if (looksForMoves && !fresh.isEmpty() && mayHaveMoved(copies, fresh.get(0), ranking)) {
      possiblyMoved.add(copies);
    } else if (copies.first().isFolder()) {
      reconcileFolder(copies, fresh, ranking);
    } else {
      reconcileFile(copies, fresh, ranking);
    }
  }

  private Ranking rank(Copies copies, List<Member> losingParent) {
    List<Member> members = task.members();
    List<Member> changers = history.changersOf(copies);
    List<Member> stale =
        members.stream()
            .filter(
                member ->
                    member.isOutdated
                        || MirrorHistory.hasMissed(member, changers)
                        || losingParent.contains(member)
                        || history.mayHaveMissedByCrash(member, copies))
            .toList();
    return stale.size() < members.size()
        ? new Ranking(stale, List.of())
        : new Ranking(
            members.stream().filter(member -> !changers.contains(member)).toList(),
            changers.size() > 1 ? changers : List.of());
  }

  /**
   * Leaves only copies of one type at the path: that of the newest file or folder, preferring
   * members that are not stale. Other copies are set aside or become conflict copies.
   */
  private Copies resolveTypeConflicts(Copies copies, Ranking ranking) throws FsException {
    Stat.Type type =
        copies.newestFirst().stream()
            .sorted(Comparator.comparing(ranking.stale::contains))
            .map(holder -> copies.stat(holder).type())
            .filter(found -> found != Stat.Type.OTHER)
            .findFirst()
            .orElse(null);
    Map<Member, Stat> kept = new LinkedHashMap<>();
    for (Member holder : type == null ? List.<Member>of() : copies.holders()) {
      Stat stat = copies.stat(holder);
      if (stat.type() == type) {
        kept.put(holder, stat);
      } else if (stat.type() == Stat.Type.OTHER || ranking.stale.contains(holder)) {
        writer.setAside(holder, copies.path());
      } else {
        String copy = conflictName(copies, holder);
        writer.move(holder, copies.path(), copy);
        reconcile(Copies.of(copy, task.members()));
      }
    }
    return new Copies(copies.path(), copies.members(), kept);
  }

  /**
   * Records a changed entry in {@link #arrivals}, and tells whether a member lacks it for no known
   * reason.
   */
  private boolean mayHaveMoved(Copies copies, Member holder, Ranking ranking) throws FsException {
    boolean isEntry =
        copies.path().startsWith(StackFolders.DATA_FOLDER + "/")
            && depthOf(copies.path()) == ENTRY_DEPTH;
    if ((copies.isEverywhere() && copies.looksAlike() && ranking.stale.isEmpty())
        || !(isEntry || copies.stat(holder).isFile() || copies.path().startsWith(".coffer-"))) {
      return false;
    }
    arrivals.merge(
        identityOf(copies, holder),
        new Arrival(holder, copies.stat(holder).changed()),
        (one, other) -> one.time.isAfter(other.time) ? one : other);
    return isEntry
        && task.members().stream()
            .anyMatch(one -> !copies.has(one) && !ranking.stale.contains(one));
  }

  /** Sets the copies aside if another member has since moved the entry, and else restores it. */
  private void reconcilePossibleMove(Copies copies) throws FsException {
    Member holder = copies.holders().get(0);
    String identity = identityOf(copies, holder);
    Arrival arrival = identity.isEmpty() ? null : arrivals.get(identity);
    if (arrival == null
        || copies.has(arrival.member)
        || !arrival.time.isAfter(copies.stat(holder).changed())) {
      reconcile(copies);
      return;
    }
    for (Member each : copies.holders()) {
      Stat stat = copies.stat(each);
      if (stat.isFile() && history.wasChangedOutside(each, stat, /* usesCtime= */ false)) {
        reconcile(copies); // It was edited here and moved there.
        return;
      }
    }
    for (Member each : copies.holders()) {
      writer.setAside(each, copies.path());
    }
  }

  /**
   * Returns bytes that identify an entry across renames, in hex: the start of a file's header, or
   * of the {@code .c9r} file in a folder. Returns an empty string if there are none.
   */
  private String identityOf(Copies copies, Member holder) throws FsException {
    if (copies.stat(holder).isFile()) {
      try (StoreFile file = copies.open(holder)) {
        return HexFormat.of().formatHex(file.readUpTo(mirroring.identityAt, IDENTITY));
      }
    }
    for (String name : holder.store.list(copies.path())) {
      Copies payload = Copies.of(copies.path() + "/" + name, List.of(holder));
      if (name.endsWith(".c9r") && payload.has(holder) && payload.first().isFile()) {
        return identityOf(payload, holder);
      }
    }
    return "";
  }

  private void reconcileFolder(Copies copies, List<Member> fresh, Ranking ranking)
      throws FsException {
    for (Member member : task.members()) {
      if (!fresh.isEmpty() && !copies.has(member)) {
        writer.makeFolder(member, copies.path(), copies.stat(fresh.get(0)).mode());
      }
    }
    forEachChild(copies, entry -> reconcile(entry, fresh.isEmpty() ? copies.holders() : List.of()));
    if (!fresh.isEmpty()) {
      for (Member member : task.members()) {
        if (!copies.has(member) || ranking.stale.contains(member)) {
          writer.applyAttributes(member, copies.path(), copies.stat(fresh.get(0)));
        }
      }
    } else if (copies.refreshed().holders().equals(copies.holders())) {
      // If the holders had changed, something in the folder was kept and copied to the others.
      for (Member holder : copies.holders()) {
        writer.remove(holder, copies.path());
      }
    }
  }

  private void reconcileFile(Copies copies, List<Member> fresh, Ranking ranking)
      throws FsException {
    if (fresh.isEmpty()) {
      copies.newestFirst().stream()
          .filter(one -> isOutsideEdit(copies, one, null))
          .forEach(fresh::add);
    }
    if (fresh.isEmpty()) {
      for (Member holder : copies.holders()) {
        writer.setAside(holder, copies.path());
      }
      return;
    }
    Member winner = fresh.get(0);
    List<Member> losers = differing(copies, winner, ranking);
    boolean isIntact = losers.isEmpty() || mirroring.isIntact(copies, winner);
    Member better = isIntact ? null : intactCopyAmong(copies, losers, fresh);
    if (better != null) {
      winner = better;
      losers = differing(copies, winner, ranking);
    } else if (!isIntact && losers.stream().anyMatch(fresh::contains)) {
      writer.noteUnrecoverable(
          copies.path()); // Keep every copy: each may have chunks that the others lack.
      return;
    }
    for (Member member : task.members()) {
      boolean isLoser = losers.contains(member);
      boolean isKept =
          isLoser
              && (isOutsideEdit(copies, member, winner)
                  || (ranking.conflicting.contains(member) && mirroring.isIntact(copies, member)));
      for (Member each : isKept ? task.members() : List.<Member>of()) {
        writer.copy(copies, member, each, conflictName(copies, member), /* keepsOld= */ false);
      }
      if (isLoser && !isKept && !ranking.stale.contains(member)) {
        replaceInOneStep(copies, winner, member);
      } else if (isLoser || !copies.has(member)) {
        writer.copy(copies, winner, member, copies.path(), isLoser && !isKept);
      } else if (ranking.stale.contains(member)
          || !Copies.looksAlike(copies.stat(member), copies.stat(winner))) {
        writer.applyAttributes(member, copies.path(), copies.stat(winner));
      }
    }
  }

  /**
   * Replaces a copy in a member that is not stale, whose path must never be empty: after a crash,
   * that would pass for a deletion. The winner is intact, so a damaged copy is replaced even if it
   * cannot be backed up.
   */
  private void replaceInOneStep(Copies copies, Member winner, Member member) throws FsException {
    try {
      writer.backUp(copies, member);
    } catch (FsException e) {
      if (mirroring.isIntact(copies, member)) {
        throw e;
      }
      Cleanup.LOG.log(Level.WARNING, "Could not back up a damaged copy: " + e.getMessage());
    }
    writer.copy(copies, winner, member, copies.path(), /* keepsOld= */ false);
  }

  private List<Member> differing(Copies copies, Member winner, Ranking ranking) {
    boolean mustCompare =
        task.isDeep() || !ranking.stale.isEmpty() || !ranking.conflicting.isEmpty();
    return copies.newestFirst().stream()
        .filter(other -> !other.equals(winner))
        .filter(other -> mustCompare || !copies.looksAlike())
        .filter(other -> !Mirroring.hasSameBytes(copies, winner, other))
        .toList();
  }

  /**
   * Finds an intact copy among {@code others} that has the size and mtime of a copy in {@code
   * fresh}. It may belong to a stale member.
   */
  private @Nullable Member intactCopyAmong(Copies copies, List<Member> others, List<Member> fresh) {
    return others.stream()
        .filter(
            other ->
                fresh.stream()
                    .anyMatch(one -> Copies.looksAlike(copies.stat(one), copies.stat(other))))
        .filter(other -> mirroring.isIntact(copies, other))
        .findFirst()
        .orElse(null);
  }

  /** Tells whether a copy is intact, and was written by a program other than Coffer. */
  private boolean isOutsideEdit(Copies copies, Member holder, @Nullable Member winner) {
    // Restoring an older version of a file changes its ctime, but is no edit.
    boolean usesCtime = winner == null || !hasSameStart(copies, holder, winner);
    return history.wasChangedOutside(holder, copies.stat(holder), usesCtime)
        && mirroring.isIntact(copies, holder);
  }

  private boolean hasSameStart(Copies copies, Member one, Member other) {
    try {
      return identityOf(copies, one).equals(identityOf(copies, other));
    } catch (FsException e) {
      return false;
    }
  }

  /** Names a conflict copy as sync clients do, so that both Coffer and Cryptomator recognise it. */
  private static String conflictName(Copies copies, Member holder) {
    String path = copies.path();
    int stem = path.length() - (path.endsWith(".c9r") || path.endsWith(".c9s") ? 4 : 0);
    long time = copies.stat(holder).modified().toEpochMilli();
    return "%s (mirror %d %x)%s"
        .formatted(path.substring(0, stem), holder.index + 1, time, path.substring(stem));
  }
}
