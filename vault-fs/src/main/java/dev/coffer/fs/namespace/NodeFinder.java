package dev.coffer.fs.namespace;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.layout.ConflictNames;
import dev.coffer.fs.layout.DirectoryReader;
import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Layout;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.layout.SmallFiles;
import dev.coffer.fs.layout.Wrapper;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.NodeTable;
import dev.coffer.fs.node.Revalidator;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.node.VaultNode.Snapshot;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.support.StorageProbe;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Implements lookup: finds the node behind a name. It never writes, and caches no failure and no
 * missing name.
 */
public record NodeFinder(
    Store store,
    Layout layout,
    SmallFiles smallFiles,
    Leases leases,
    NodeTable nodes,
    Revalidator revalidator,
    DirectoryReader reader,
    StorageProbe probe) {

  private static final Duration FROM_LOOKUP_TO_CREATE = Duration.ofMillis(100);
  private static final Pattern CUT_UUID = Pattern.compile("[0-9a-f-]{0,35}");

  /** Returns the cached node, without any lock, while its name's lease holds. */
  public @Nullable VaultNode lookup(DirectoryNode directory, Name name) throws FsException {
    for (String spelling : name.spellings()) {
      VaultNode node = nodes.child(directory, spelling);
      if (node == null || node.nameLease() == 0) {
        node = directory.withReadLock(() -> loadOrNoteMissing(directory, spelling)).orElse(null);
      }
      if (node != null) {
        return node;
      }
    }
    return notFound(name);
  }

  private Optional<VaultNode> loadOrNoteMissing(DirectoryNode directory, String spelling)
      throws FsException {
    VaultNode node = load(directory, spelling, /* waits= */ false);
    if (node == null && leases.areGiven()) {
      directory.noteMissing(spelling, leases.expiryAfter(FROM_LOOKUP_TO_CREATE));
    }
    return Optional.ofNullable(node);
  }

  /**
   * Tells whether a name is free, for a caller who holds the directory's write lock and will create
   * its entry exclusively. It trusts the lookup that programs make just before: if another host has
   * taken the name since, the storage refuses the new entry.
   */
  boolean isFree(DirectoryNode directory, Name name) throws FsException {
    boolean wasJustMissing =
        name.spellings().size() == 1
            && directory.wasJustMissing(name.text(), leases)
            && nodes.child(directory, name.text()) == null
            && !directory.listing.irregular().containsKey(name.text());
    return (wasJustMissing ? notFound(name) : find(directory, name)) == null;
  }

  /** Looks a directory's name up again, which renews its lease, unless its parent is changing. */
  void findAgain(DirectoryNode directory) throws FsException {
    Location at = directory.requireLocation();
    Locks.ifFreeWithin(
        at.parent().lock.readLock(),
        Duration.ZERO,
        () -> {
          if (directory.isLive() && directory.requireLocation().equals(at)) {
            load(at.parent(), at.spelling(), /* waits= */ false);
          }
        });
  }

  /** Always looks at the store. The caller holds the directory's lock. */
  @Nullable VaultNode find(DirectoryNode directory, Name name) throws FsException {
    for (String spelling : name.spellings()) {
      VaultNode node = load(directory, spelling, /* waits= */ true);
      if (node != null) {
        return node;
      }
    }
    return notFound(name);
  }

  private @Nullable VaultNode notFound(Name name) throws FsException {
    if (name.isTooLongToCreate()) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    probe.requireIfDue();
    return null;
  }

  /** Reads a directory, and remembers its irregular entries. The caller holds its lock. */
  Listing readListing(DirectoryNode directory) throws FsException {
    return remember(directory, reader.read(directory.directoryId, directory.folder, item -> {}));
  }

  /** As the other {@code readListing}, for a visitor that will {@link #preload} each item. */
  Listing readListing(DirectoryNode directory, FsConsumer<Listing.Item> visitor)
      throws FsException {
    boolean readsIds = leases.isStorageSlow();
    return remember(
        directory, reader.read(directory.directoryId, directory.folder, readsIds, visitor));
  }

  private Listing remember(DirectoryNode directory, Listing listing) {
    directory.listing = listing.equals(Listing.NONE) ? Listing.NONE : listing;
    directory.listingExpiry = leases.newExpiry();
    directory.conflictCopiesExpiry = directory.listingExpiry;
    return listing;
  }

  /** Finds the node of a listed entry, with the calls that the listing has not made already. */
  public @Nullable VaultNode preload(DirectoryNode directory, Listing.Item item)
      throws FsException {
    VaultNode known = nodes.child(directory, item.name());
    if (known instanceof FileNode file
        && !file.hasOtherNames
        && file.entry().equals(item.entry())
        && (revalidator.confirm(file, item.stat())
            || isStillAt(file, directory, item.name(), /* waits= */ false))) {
      return file;
    }
    VaultNode found = replacing(directory, item.name(), known, read(directory, item));
    if (found instanceof DirectoryNode child && child == known) {
      child.expire();
      revalidator.currentSnapshot(child);
    }
    return found;
  }

  private @Nullable VaultNode load(DirectoryNode directory, String spelling, boolean waits)
      throws FsException {
    requireContent(directory);
    VaultNode known = nodes.child(directory, spelling);
    if (known instanceof FileNode file && isStillAt(file, directory, spelling, waits)) {
      return file;
    }
    VaultNode found = read(new Location(directory, spelling, directory.entryOf(layout, spelling)));
    return replacing(
        directory, spelling, known, found != null ? found : readIrregular(directory, spelling));
  }

  private @Nullable VaultNode replacing(
      DirectoryNode directory,
      String spelling,
      @Nullable VaultNode known,
      @Nullable VaultNode found) {
    if (known instanceof DirectoryNode && known != found) {
      nodes.detach(known, State.OUTDATED);
    } else if (known instanceof FileNode file && known != found) {
      Optional.ofNullable(nodes.nameOf(file, directory, spelling))
          .ifPresent(at -> nodes.dropName(file, at));
    }
    return found;
  }

  /**
   * Finds a conflict copy or a stub. That takes a listing, so it is tried only for a name that is
   * known to be one, or that looks like one.
   */
  private @Nullable VaultNode readIrregular(DirectoryNode directory, String spelling)
      throws FsException {
    Listing listing = directory.listing;
    if (!listing.irregular().containsKey(spelling)
        && !ConflictNames.looksLikeConflictName(spelling)) {
      return null;
    } else if (!leases.holds(directory.listingExpiry)) {
      listing = readListing(directory);
    }
    Listing.Item item = listing.irregular().get(spelling);
    return item == null ? null : read(new Location(directory, spelling, item.entry()));
  }

  private boolean isStillAt(FileNode file, DirectoryNode directory, String spelling, boolean waits)
      throws FsException {
    if (file.incomplete) {
      // Its payload can arrive without changing the wrapper's stat.
      return false;
    }
    boolean isLive =
        waits
            ? file.withReadLock(() -> revalidator.revalidate(file))
            : revalidator.revalidateUnlessBusy(file);
    // Revalidation checks the file's location, and says nothing of its other names.
    return isLive && !file.hasOtherNames && nodes.child(directory, spelling) == file;
  }

  /** Fails if the directory's content folder was missing, and still is. */
  public void requireContent(DirectoryNode directory) throws FsException {
    if (directory.contentMissing) {
      if (contentStat(directory.folder) == null) {
        throw new FsException(
            Errno.EIO,
            "A directory's content is missing or not downloaded yet (stored as "
                + directory.folder
                + ")");
      }
      directory.contentMissing = false;
      directory.changed();
    }
  }

  private @Nullable VaultNode read(DirectoryNode parent, Listing.Item item) throws FsException {
    Location at = new Location(parent, item.name(), item.entry());
    String id = item.directoryId();
    VaultNode directory = id == null ? null : directory(at, id, item.stat());
    return directory != null ? directory : read(at, item.stat());
  }

  private @Nullable VaultNode read(Location at) throws FsException {
    Stat stat = store.stat(at.entry().path());
    return stat == null ? null : read(at, stat);
  }

  private @Nullable VaultNode read(Location at, Stat stat) throws FsException {
    Entry entry = at.entry();
    if (entry.form() == Entry.Form.STUB) {
      return nodes.addFile(at, Kind.FILE, true, stat, 0);
    } else if (!stat.isFolder()) {
      return stat.isFile() && !entry.isWrapperFor(Kind.FILE) ? file(at, Kind.FILE, stat) : null;
    }
    String inner = entry.inner();
    for (Kind kind :
        inner == null ? Wrapper.PRECEDENCE : List.of(requireNonNull(Wrapper.kindOf(inner)))) {
      VaultNode node = entry.isWrapperFor(kind) ? readPayload(at, kind, stat) : null;
      if (node != null) {
        return node;
      }
    }
    return nodes.addFile(at, Kind.FILE, true, stat, 0);
  }

  private @Nullable VaultNode readPayload(Location at, Kind kind, Stat wrapper) throws FsException {
    String path = at.entry().payload(kind);
    if (kind == Kind.DIRECTORY) {
      String directoryId = smallFiles.readText(path, Layout.MAX_ID_LENGTH);
      return directoryId == null ? null : directory(at, directoryId, wrapper);
    }
    Stat payload = store.stat(path);
    return payload != null && payload.isFile() ? file(at, kind, payload) : null;
  }

  /**
   * Tells whether a directory id was cut short or garbled, so that its content folder will never
   * arrive.
   */
  public static boolean isTorn(String directoryId) {
    return CUT_UUID.matcher(directoryId).matches()
        || directoryId.chars().anyMatch(Character::isISOControl);
  }

  private FileNode file(Location at, Kind kind, Stat stat) throws FsException {
    FileNode linked = nodes.linkedWith(stat);
    if (linked != null) {
      revalidator.revalidateUnlessBusy(linked); // Its key may have gone to another file.
    }
    long size = smallFiles.clearSize(at.entry().payload(kind), stat);
    return nodes.addFile(at, kind, false, stat, size);
  }

  private @Nullable DirectoryNode directory(Location at, String directoryId, Stat wrapper)
      throws FsException {
    String folder = layout.contentFolder(directoryId);
    Stat content = contentStat(folder);
    if (content == null && isTorn(directoryId)) {
      return null;
    }
    DirectoryNode directory =
        nodes.addDirectory(at, directoryId, folder, content != null ? content : wrapper);
    directory.contentMissing = content == null;
    // Another thread may have changed a known directory since that stat, so it is not kept.
    if (content == null) {
      directory.snapshot = new Snapshot(wrapper, 0, Leases.EXPIRED);
    }
    return directory;
  }

  /**
   * Returns the stat of a content folder, or null if it is missing. A link in its place, or in
   * place of {@code d/XX}, counts as missing.
   */
  public @Nullable Stat contentStat(String folder) throws FsException {
    Stat prefix = store.stat(StoredFiles.parentOf(folder));
    Stat content = prefix != null && prefix.isFolder() ? store.stat(folder) : null;
    return content != null && content.isFolder() ? content : null;
  }
}
