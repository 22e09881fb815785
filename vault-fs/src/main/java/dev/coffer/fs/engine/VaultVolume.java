package dev.coffer.fs.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.layers.Stack;
import dev.coffer.fs.namespace.Metadata;
import dev.coffer.fs.namespace.NodeFinder;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.FileNode;
import dev.coffer.fs.node.VaultNode;
import dev.coffer.fs.node.VaultNode.State;
import dev.coffer.fs.open.OpenFiles;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Locks;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.LayerStatus;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Traffic;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fs.volume.WholeFile;
import dev.coffer.fs.volume.Xattrs;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * An unlocked vault. It checks each call's arguments and hands it to the part that does the work.
 */
public final class VaultVolume implements Volume {
  /** How long locking waits for calls under way. One that waits for a download may never end. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

  public final Engine engine;

  /** Null for a vault without layers. */
  public final @Nullable Stack layers;

  private final Cleanup.Step closeStorage;

  private final boolean readOnly;
  private final NodeFinder finder;
  private final OpenFiles openFiles;
  private final Metadata metadata;

  /** Every call shares this, so that closing waits for them and no file is opened after it. */
  private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();

  /** Releases what keeps other processes away from the vault. */
  public volatile Runnable afterClose = () -> {};

  private volatile boolean closed;

  public VaultVolume(Engine engine) {
    this(engine, null, () -> {});
  }

  /**
   * Makes the volume of a vault with layers.
   *
   * @param closeStorage runs when the volume is closed, after all else
   */
  public VaultVolume(Engine engine, @Nullable Stack layers, Cleanup.Step closeStorage) {
    this.closeStorage = closeStorage;
    this.layers = layers;
    this.engine = engine;
    readOnly = engine.isReadOnly;
    finder = engine.finder;
    openFiles = engine.openFiles;
    metadata = engine.metadata;
  }

  @Override
  public Node root() {
    return engine.nodes.root;
  }

  @Override
  public boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public @Nullable Node lookup(Node directory, Name name) throws FsException {
    openFiles.activity.note();
    return reading(() -> find(directory(directory), name)).orElse(null);
  }

  private Optional<VaultNode> find(DirectoryNode directory, Name name) throws FsException {
    VaultNode found = finder.lookup(directory, name);
    engine.lookupsAhead.afterLookup(directory, name, found);
    return Optional.ofNullable(found);
  }

  @Override
  public Node parent(Node node) {
    return Objects.requireNonNullElse(((VaultNode) node).parent(), node);
  }

  @Override
  public Name nameOf(Node node) throws FsException {
    return Name.of(((VaultNode) node).requireLocation().spelling());
  }

  @Override
  public List<Name> list(Node node) throws FsException {
    DirectoryNode directory = directory(node);
    openFiles.activity.note();
    try {
      return reading(() -> namesIn(directory));
    } catch (FsException e) {
      throw engine.lockedNames.staleIfGone(directory, e);
    }
  }

  private List<Name> namesIn(DirectoryNode directory) throws FsException {
    // A network mount answers most calls of a listing from its cache, and then seems fast.
    boolean wasSlow = engine.leases.isStorageSlow();
    engine.renewRecordsEarly();
    List<Name> names = engine.lister.list(directory);
    if (wasSlow || engine.leases.isStorageSlow()) {
      engine.lookupsAhead.afterListing(directory, names);
    }
    return names;
  }

  @Override
  public boolean cachesMetadata() {
    return engine.leases.areGiven();
  }

  @Override
  public void listAheadOfWalks() {
    engine.lister.listAheadOfWalks();
  }

  @Override
  public int unlisted(Node directory) throws FsException {
    return directory(directory).listing.unlisted();
  }

  @Override
  public List<Event> events() {
    return engine.probe.wasGone()
        ? List.of(new Event(Event.Type.STORAGE_GONE, "/"))
        : engine.events.current();
  }

  @Override
  public void refreshEvents(boolean searches) throws FsException {
    reading(
        () -> {
          engine.probe.require();
          engine.lister.refreshEvents(searches);
          return this;
        });
  }

  @Override
  public List<String> notices() {
    List<String> notices = new ArrayList<>(engine.recovery.notices());
    notices.addAll(engine.root.notices);
    if (layers != null) {
      notices.addAll(layers.notices());
    }
    return notices;
  }

  @Override
  public Optional<LayerStatus> layers() {
    return Optional.ofNullable(layers).map(Stack::status);
  }

  @Override
  public Attributes attributes(Node node) throws FsException {
    return reading(() -> metadata.attributes((VaultNode) node, /* stores= */ true));
  }

  @Override
  public Attributes attributesWithoutStoring(Node node) throws FsException {
    return reading(() -> metadata.attributes((VaultNode) node, /* stores= */ false));
  }

  @Override
  public int lastKnownMode(Node node) {
    return ((VaultNode) node).snapshot.stat().mode();
  }

  @Override
  public Handle create(Node directory, Name name, Creation creation) throws FsException {
    return writing(() -> engine.creations.create(directory(directory), name, creation));
  }

  @Override
  public void createWhole(Node directory, Name name, WholeFile file) throws FsException {
    WholeFile.Content counted =
        (position, into) -> {
          int count = file.content().read(position, into);
          openFiles.activity.written.add(Math.max(0, count));
          return count;
        };
    WholeFile whole = new WholeFile(counted, file.creation(), file.times());
    change(() -> engine.creations.createWhole(directory(directory), name, whole));
  }

  @Override
  public Node makeDirectory(Node directory, Name name, Creation creation) throws FsException {
    return writing(() -> engine.creations.makeDirectory(directory(directory), name, creation));
  }

  /**
   * Makes a directory that two devices may make at the same time. Its id depends only on its place,
   * so a sync client merges the two instead of reporting a conflict.
   */
  public Node makeCommonDirectory(Node directory, Name name, Creation creation) throws FsException {
    return writing(
        () -> engine.creations.makeCommonDirectory(directory(directory), name, creation));
  }

  @Override
  public Node makeLink(Node directory, Name name, String target, Creation creation)
      throws FsException {
    return writing(() -> engine.creations.makeLink(directory(directory), name, target, creation));
  }

  @Override
  public void makeHardLink(Node node, Node directory, Name name) throws FsException {
    change(
        () -> {
          if (!(node instanceof FileNode file)) {
            throw new FsException(Errno.EPERM);
          }
          if (file.entry().isCopy()) {
            engine.renames.makeRegular(file, file.requireLocation().spelling());
          }
          engine.creations.makeHardLink(file, directory(directory), name);
        });
  }

  @Override
  public String readLink(Node node) throws FsException {
    if (!(node instanceof FileNode link) || link.kind() != Kind.LINK) {
      throw new FsException(Errno.EINVAL);
    }
    return reading(() -> link.withReadLock(() -> targetOf(link)));
  }

  private String targetOf(FileNode link) throws FsException {
    boolean live =
        link.target != null
            ? engine.revalidator.revalidateIfExpired(link)
            : engine.revalidator.revalidate(link);
    String target = link.target;
    // A link that was replaced after it was looked up still leads where it did.
    if (target != null && link.state != State.OUTDATED) {
      return target;
    } else if (!live) {
      throw new FsException(Errno.ESTALE);
    }
    target = new String(engine.smallFiles.readEncrypted(link.storedPath()), UTF_8);
    if (target.isEmpty() || target.indexOf('\0') >= 0) {
      throw new FsException(Errno.EIO, "Damaged: not a link (stored as " + link.storedPath() + ")");
    }
    link.target = target;
    return target;
  }

  @Override
  public Handle open(Node node, Access access) throws FsException {
    if (node.kind() != Kind.FILE) {
      throw new FsException(node.kind() == Kind.LINK ? Errno.ELOOP : Errno.EISDIR);
    }
    FileNode file = (FileNode) node;
    if (access == Access.READ) {
      return reading(
          () -> {
            VaultNode.Location at = file.requireLocation();
            engine.lookupsAhead.beforeUse(at.parent(), at.spelling());
            return openFiles.open(file, access);
          });
    }
    return writing(
        () -> {
          if (file.entry().isCopy()) {
            engine.renames.makeRegular(file, file.requireLocation().spelling());
          }
          return openFiles.open(file, access);
        });
  }

  @Override
  public void unlink(Node directory, Name name) throws FsException {
    change(
        () -> {
          engine.lookupsAhead.beforeRemoval(directory(directory), name.text());
          engine.removals.unlink(directory(directory), name);
        });
  }

  @Override
  public void removeDirectory(Node directory, Name name) throws FsException {
    change(() -> engine.removals.removeDirectory(directory(directory), name));
  }

  @Override
  public void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    change(
        () ->
            engine.renames.rename(
                directory(directory), name, directory(newDirectory), newName, replace));
  }

  @Override
  public void exchange(Node directory, Name name, Node otherDirectory, Name otherName)
      throws FsException {
    change(
        () ->
            engine.renames.exchange(
                directory(directory), name, directory(otherDirectory), otherName));
  }

  /**
   * Renames a file that a program has deleted. That costs no sync when its old directory is removed
   * next, and in return a power loss may leave the file under neither name.
   */
  public void moveDeleted(Node directory, Name name, Node newDirectory, Name newName)
      throws FsException {
    change(
        () ->
            engine.renames.moveDeleted(
                directory(directory), name, directory(newDirectory), newName));
  }

  @Override
  public boolean replacesOpenFiles() {
    return !engine.store.openFileRules().mustMoveOpenFiles();
  }

  @Override
  public boolean hasModes() {
    return engine.store.hasModes();
  }

  @Override
  public void setMode(Node node, int mode) throws FsException {
    change(() -> metadata.setMode((VaultNode) node, mode));
  }

  @Override
  public void setOwner(Node node, int uid, int gid) throws FsException {
    change(() -> metadata.setOwner((VaultNode) node, uid, gid));
  }

  @Override
  public void setTimes(Node node, Times times) throws FsException {
    change(() -> metadata.setTimes((VaultNode) node, times));
  }

  @Override
  public Principals principals(Node node) throws FsException {
    if (node instanceof DirectoryNode directory) {
      finder.requireContent(directory);
    }
    return reading(() -> metadata.principals((VaultNode) node));
  }

  @Override
  public void setPrincipals(Node node, Principals principals) throws FsException {
    change(() -> metadata.setPrincipals((VaultNode) node, principals));
  }

  @Override
  public UserPrincipalLookupService principalLookup() {
    return engine.store.principalLookup();
  }

  @Override
  public boolean hasXattrs() {
    return true;
  }

  @Override
  public Xattrs xattrs(Node node) throws FsException {
    return reading(() -> engine.xattrs.of((VaultNode) node));
  }

  @Override
  public void changeXattrs(Node node, Xattrs.Change change) throws FsException {
    VaultNode owner = (VaultNode) node;
    change(
        () -> {
          try (var unused = owner.lockToChange()) {
            if (engine.xattrs.change(owner, change)) {
              Cleanup.bestEffort(() -> touch(owner));
            }
          }
        });
  }

  /**
   * Moves a node's ctime by setting its mode again. Backup programs go by the ctime, and attributes
   * are stored in another file.
   */
  private void touch(VaultNode node) throws FsException {
    int mode = metadata.attributes(node, /* stores= */ false).mode();
    // Setting a mode may drop the set-group-id bit.
    if (hasModes() && (mode & 02000) == 0) {
      Cleanup.ifPermitted(() -> metadata.setMode(node, mode));
    }
  }

  @Override
  public void sync(Node node) throws FsException {
    DirectoryNode directory = directory(node);
    if (!readOnly && directory.state != State.REMOVED) {
      change(
          () -> {
            engine.deferredSyncs.syncEntriesOf(directory);
            engine.deferredSyncs.syncWithAncestors(directory);
            engine.journal.syncIfNeeded();
            engine.tracking.syncUnlessJustSynced(directory.folder);
          });
    }
  }

  @Override
  public Space space() throws FsException {
    return reading(engine.store::space);
  }

  @Override
  public Traffic traffic() {
    return openFiles.activity.traffic();
  }

  @Override
  public boolean wasUsed() {
    return openFiles.activity.take();
  }

  @Override
  public synchronized void close() throws FsException {
    if (!closed) {
      Locks.ifFreeWithin(inUse.writeLock(), CLOSE_TIMEOUT, () -> closed = true);
      closed = true;
      try {
        Cleanup.runAll(List.of(engine::close, closeStorage));
      } finally {
        afterClose.run();
      }
    }
  }

  private static DirectoryNode directory(Node node) throws FsException {
    if (node instanceof DirectoryNode directory) {
      return directory;
    }
    throw new FsException(Errno.ENOTDIR);
  }

  private void change(Cleanup.Step step) throws FsException {
    writing(
        () -> {
          step.run();
          return step;
        });
  }

  private <T> T writing(FsCall<T> call) throws FsException {
    if (readOnly) {
      throw new FsException(Errno.EROFS);
    }
    openFiles.activity.note();
    engine.checkpointer.throttle();
    return reading(call);
  }

  private <T> T reading(FsCall<T> call) throws FsException {
    inUse.readLock().lock();
    try {
      if (closed) {
        throw new FsException(Errno.EBADF, "The vault is locked");
      }
      return call.call();
    } catch (FsException e) {
      if (e.errno() == Errno.ENOENT || e.errno() == Errno.ESTALE) {
        engine.probe.require();
      }
      throw e;
    } finally {
      inUse.readLock().unlock();
    }
  }
}
