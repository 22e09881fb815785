package dev.coffer.fs.layers.replica;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.StoredBytes;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.StoredFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the changes that a {@link Merge} decides on, or only records them in a dry run.
 *
 * <p>Each member has a work folder, which the group hides. Copies are prepared there. To <em>set
 * aside</em> an entry is to move it there instead of deleting it, where it stays for 30 days.
 */
public final class ResyncWriter {
  static final int DAYS_KEPT = 30;
  private static final int BLOCK = 256 * 1024;
  private static final int OWNER_ALL = 0700;
  private static final Pattern DAY = Pattern.compile("aside-(\\d{1,9})-.*");

  private final List<Member> members;
  private final String folder;
  private final boolean isDryRun;
  private final String backupFolder;
  private final Map<Member, Set<String>> differences = new LinkedHashMap<>();
  private final Map<Member, Set<String>> unsynced = new LinkedHashMap<>();
  private @Nullable Member gone;
  private final List<String> unrecoverable = new ArrayList<>();
  private final Set<Member> membersWithBackups = new LinkedHashSet<>();

  ResyncWriter(Merge.Task task) {
    this.members = task.members();
    this.folder = task.workFolder();
    this.isDryRun = task.purpose() == Merge.Purpose.DRY_RUN;
    this.backupFolder = "%s/aside-%d-%s".formatted(folder, today(), UUID.randomUUID());
  }

  private static long today() {
    return Duration.ofMillis(System.currentTimeMillis()).toDays();
  }

  /**
   * Returns, for each member that differed, the paths that did: all in a dry run, and otherwise the
   * first.
   */
  Map<Member, Set<String>> differences() {
    return differences;
  }

  /** Notes a file of which no member has a good copy. */
  public void noteUnrecoverable(String path) {
    unrecoverable.add(path);
  }

  List<String> unrecoverable() {
    return unrecoverable;
  }

  Set<Member> membersWithBackups() {
    return membersWithBackups;
  }

  /**
   * Records that a path differs in a member, and returns whether to change it, which is false in a
   * dry run.
   */
  public boolean beginChange(Member member, String path) throws FsException {
    requireMembers();
    Set<String> paths = differences.computeIfAbsent(member, unused -> new LinkedHashSet<>());
    if (isDryRun || paths.isEmpty()) {
      paths.add(path);
    }
    if (!isDryRun) {
      scheduleSync(member, StoredFiles.parentOf(path));
    }
    return !isDryRun;
  }

  /**
   * Fails if a member has gone. An unmounted disk looks like an empty store, and the others must
   * not be made equal to it.
   */
  void requireMembers() throws FsException {
    for (Member member : members) {
      if (gone == null && !member.openLayer.isPresent()) {
        gone = member;
      }
    }
    if (gone != null) {
      throw new FsException(Errno.EIO, gone.openLayer.displayName() + " has gone");
    }
  }

  void scheduleSync(Member member, String path) {
    unsynced.computeIfAbsent(member, unused -> new LinkedHashSet<>()).add(path);
  }

  /** Makes a folder and those above it. */
  public void makeFolder(Member member, String path, int mode) throws FsException {
    Stat stat = path.isEmpty() ? null : member.stat(path);
    if (stat != null && !stat.isFolder()) {
      throw new FsException(Errno.EIO, "Damaged: " + path + " is not a folder");
    } else if (stat == null && !path.isEmpty() && beginChange(member, path)) {
      makeFolder(member, StoredFiles.parentOf(path), Store.INHERIT);
      member.store.makeFolder(path, mode == Store.INHERIT ? mode : mode | OWNER_ALL);
    }
  }

  /** Makes the work folder or a folder in it, syncs its parent, and returns its path. */
  private String prepare(Member member, String path) throws FsException {
    if (path.contains("/")) {
      prepare(member, StoredFiles.parentOf(path));
    }
    boolean isNew = member.stat(path) == null;
    makeFolder(member, path, Store.INHERIT);
    if (isNew) {
      member.store.sync(StoredFiles.parentOf(path));
    }
    return path;
  }

  public String inWorkFolder(String name) {
    return folder + "/" + name;
  }

  public void move(Member member, String from, String to) throws FsException {
    if (beginChange(member, from) && beginChange(member, to)) {
      if (to.startsWith(folder + "/")) {
        prepare(member, StoredFiles.parentOf(to));
      }
      member.store.rename(from, to);
    }
  }

  public void setAside(Member member, String path) throws FsException {
    try {
      move(member, path, backupFolder + "/" + path);
    } catch (FsException e) {
      StorageErrors.rethrowUnlessFullDisk(e);
      move(member, path, backupFolder + "-" + UUID.randomUUID()); // That needs no new folder.
    }
    membersWithBackups.add(member);
  }

  /** As {@link #setAside}, for a file that keeps its path too. */
  public void backUp(Copies copies, Member member) throws FsException {
    if (beginChange(member, copies.path())) {
      String backup = backupFolder + "/" + copies.path();
      prepare(member, StoredFiles.parentOf(backup));
      Cleanup.runOrUndo(
          () -> linkOrCopy(copies, member, backup), () -> member.store.remove(backup));
      member.store.sync(StoredFiles.parentOf(backup));
      membersWithBackups.add(member);
    }
  }

  private static void linkOrCopy(Copies copies, Member member, String to) throws FsException {
    if (!Cleanup.ignoring(() -> member.store.link(copies.path(), to), Errno.ENOTSUP, Errno.EPERM)) {
      try (StoreFile from = copies.open(member);
          StoreFile into = member.store.create(to, 0600)) {
        copyBytes(from, 0, into);
      }
    }
  }

  /**
   * Saves a file's bytes from offset {@code from} before they are cut off. A sync client may yet
   * deliver the other shares that match them.
   */
  public void backUpTail(Member member, String path, StoredBytes file, long from)
      throws FsException {
    String copy = "%s/%s from %d".formatted(backupFolder, path, from);
    prepare(member, StoredFiles.parentOf(copy));
    try (StoreFile into = member.store.create(copy, 0600)) {
      copyBytes(file, from, into);
    }
    member.store.sync(StoredFiles.parentOf(copy));
    membersWithBackups.add(member);
  }

  private static void copyBytes(StoredBytes from, long start, StoreFile into) throws FsException {
    byte[] block = new byte[(int) Math.max(1, Math.min(BLOCK, from.size() - start))];
    long at = 0;
    for (int count; (count = from.read(start + at, block, block.length)) > 0; at += count) {
      into.write(at, block, count);
    }
    into.finish();
    into.sync();
  }

  /** Removes an entry. A folder that is not empty is set aside instead. */
  public void remove(Member member, String path) throws FsException {
    try {
      if (beginChange(member, path)) {
        member.store.remove(path);
      }
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOTEMPTY);
      setAside(member, path);
    }
  }

  /**
   * Copies a file from one member to the path {@code to} in another, and commits it with one
   * rename.
   *
   * @param keepsOld whether to set aside the file that it replaces
   */
  public void copy(Copies copies, Member source, Member target, String to, boolean keepsOld)
      throws FsException {
    if (!beginChange(target, to)) {
      return;
    }
    String draft = prepare(target, folder) + "/draft-" + UUID.randomUUID();
    Stat stat = copies.stat(source);
    try {
      try (StoreFile from = copies.open(source);
          StoreFile into = target.store.create(draft, stat.mode() | 0600)) {
        copyBytes(from, 0, into);
      }
      applyAttributes(target, draft, stat);
      makeFolder(target, StoredFiles.parentOf(to), Store.INHERIT);
      if (keepsOld) {
        setAside(target, to);
      }
      target.store.rename(draft, to);
    } catch (FsException e) {
      Cleanup.undoAfter(e, () -> target.store.remove(draft));
      throw e;
    }
  }

  /** Gives an entry the mtime, mode and owner of another, as far as its store keeps them. */
  public void applyAttributes(Member member, String path, Stat wanted) throws FsException {
    Stat now = isDryRun ? null : member.stat(path);
    if (now == null) {
      return;
    }
    Store store = member.store;
    if (!now.modified().equals(wanted.modified())) {
      GroupStore.ignoreIfDenied(
          () -> store.setTimes(path, new Times(null, wanted.modified(), null)));
    }
    if (now.uid() != wanted.uid() || now.gid() != wanted.gid()) {
      GroupStore.ignoreIfDenied(() -> store.setOwner(path, wanted.uid(), wanted.gid()));
    }
    if (now.mode() != wanted.mode()) {
      GroupStore.ignoreIfDenied(() -> store.setMode(path, wanted.mode()));
    }
  }

  public void sync() throws FsException {
    for (Map.Entry<Member, Set<String>> each : unsynced.entrySet()) {
      for (String path : each.getValue()) {
        if (each.getKey().stat(path) != null) {
          GroupStore.ignoreIfDenied(() -> each.getKey().store.sync(path));
        }
      }
    }
    unsynced.clear();
  }

  /** Removes unfinished copies, and what was set aside long enough ago. */
  void cleanWorkFolder(Member member) throws FsException {
    if (member.stat(folder) == null) {
      member.store.makeFolder(folder, Store.INHERIT); // Later, the disk may be too full for it.
      member.store.sync("");
    }
    for (String name : listWorkFolder(member)) {
      Matcher day = DAY.matcher(name);
      if (name.startsWith("draft-")
          || (day.matches() && Long.parseLong(day.group(1)) < today() - DAYS_KEPT)) {
        removeAll(member, inWorkFolder(name));
      }
    }
  }

  public List<String> listWorkFolder(Member member) throws FsException {
    Stat stat = member.stat(folder);
    return stat != null && stat.isFolder() ? member.store.list(folder) : List.of();
  }

  private static void removeAll(Member member, String path) throws FsException {
    Stat stat = member.stat(path);
    if (stat != null && stat.isFolder()) {
      GroupStore.ignoreIfDenied(() -> member.store.setMode(path, OWNER_ALL));
      for (String name : member.store.list(path)) {
        removeAll(member, path + "/" + name);
      }
    }
    member.store.remove(path);
  }
}
