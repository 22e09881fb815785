package dev.coffer.fs.foreign.base;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.support.Activity;
import dev.coffer.fs.support.FsFunction;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.ReadOnlyHandle;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.DamageReport;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.ReadOnlyVolume;
import dev.coffer.fs.volume.SpecialFile;
import dev.coffer.fs.volume.Traffic;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fs.volume.Xattrs;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The clear tree of another tool's vault, which is only read. A format supplies its {@link Entry}
 * for the top directory, and this class adds nodes, caching and events.
 *
 * <p>A name is looked up in its directory's listing, so no format has to encrypt anything.
 */
public final class ForeignVolume extends ReadOnlyVolume implements DamageReport {
  /**
   * A listing is kept this much longer than a second for each of its entries. That is far more than
   * an entry takes to list, so the work on a large directory stays linear in its size.
   */
  private static final Duration LISTING_LEASE_PER_ENTRY = Duration.ofNanos(100_000);

  private static final int MAX_EVENTS = 1000;

  private final StoredPath folder;
  private final ForeignSettings settings;
  private final ForeignCipher cipher;
  private final FolderStore disk;
  private final long device;
  private final ForeignNode root;
  private final AtomicLong lastId = new AtomicLong(1);

  /** By {@link Place} or, for a file with hard links, by {@link Inode}. */
  private final Cache<Record, ForeignNode> nodes =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  private final Cache<ForeignNode, Listing> listings =
      Caffeine.newBuilder()
          .expireAfter(Expiry.<ForeignNode, Listing>writing((node, listing) -> leaseOf(listing)))
          .executor(Runnable::run)
          .build();

  private final ReadOnlyHandle.Registry handles = new ReadOnlyHandle.Registry();
  private final Set<Event> events = ConcurrentHashMap.newKeySet();
  private final Activity activity = handles.activity;
  private volatile boolean isGone;

  private record Place(long directory, Name name) {}

  private record Inode(long device, long number) {}

  /** Takes ownership of the cipher, and closes it if the folder cannot be read. */
  public ForeignVolume(StoredPath folder, ForeignSettings settings, ForeignCipher cipher, Entry top)
      throws FsException {
    this.folder = folder;
    this.settings = settings;
    this.cipher = cipher;
    disk = new FolderStore(folder.path());
    try {
      device = folder.stat().device();
      var state =
          new ForeignNode.State(null, Name.of("top"), top, top.metadata(), System.nanoTime());
      root = new ForeignNode(1, Kind.DIRECTORY, state);
    } catch (FsException e) {
      cipher.close();
      throw e;
    }
  }

  private static Duration leaseOf(Listing listing) {
    return Leases.USUAL.plus(LISTING_LEASE_PER_ENTRY.multipliedBy(listing.size()));
  }

  public ForeignSettings settings() {
    return settings;
  }

  /** As {@link ForeignCipher#identity}. The caller closes the result. */
  public MasterKey identity() {
    return cipher.identity();
  }

  private ForeignNode own(Node node) throws FsException {
    handles.requireOpen();
    return (ForeignNode) node;
  }

  private <T> T reading(ForeignNode node, FsFunction<Entry, T> call) throws FsException {
    try {
      return call.apply(node.state().entry());
    } catch (FsException e) {
      throw noted(node, e);
    }
  }

  /** Records damage as an event, and returns the failure that the caller is to throw. */
  FsException noted(ForeignNode node, FsException failure) {
    if (failure.errno() == Errno.EIO) {
      note(Event.Type.DAMAGED, node.path());
    }
    return failure.errno() == Errno.ENOENT ? new FsException(Errno.ESTALE) : failure;
  }

  private void note(Event.Type kind, String path) {
    if (events.size() < MAX_EVENTS) {
      events.add(new Event(kind, path));
    }
  }

  @Override
  public Node root() {
    return root;
  }

  private Listing listingOf(ForeignNode directory) throws FsException {
    if (directory.kind() != Kind.DIRECTORY) {
      throw new FsException(Errno.ENOTDIR);
    }
    synchronized (directory) {
      Listing known = listings.getIfPresent(directory);
      if (known != null) {
        return known;
      }
      Listing listing = new Listing();
      try {
        directory.state().entry().list(listing);
      } catch (FsException e) {
        throw noted(directory, e);
      }
      if (listing.unlisted() > 0) {
        note(Event.Type.UNKNOWN_ENTRY, directory.path());
      }
      listings.put(directory, listing);
      return listing;
    }
  }

  @Override
  public @Nullable Node lookup(Node directory, Name name) throws FsException {
    activity.note();
    return find(own(directory), name);
  }

  private @Nullable ForeignNode find(ForeignNode directory, Name name) throws FsException {
    Listing.Child child = listingOf(directory).find(name);
    if (child == null) {
      return null;
    }
    Place place = new Place(directory.id(), child.name());
    ForeignNode recent = nodes.getIfPresent(place);
    if (recent != null && recent.nameLease() > 0) {
      return recent;
    }
    Metadata found;
    try {
      found = child.entry().metadata();
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOENT, Errno.ENOTDIR);
      return null;
    }
    Kind kind = kindOf(found.type(), directory, name);
    var state =
        new ForeignNode.State(directory, child.name(), child.entry(), found, System.nanoTime());
    boolean isLinked = kind != Kind.DIRECTORY && found.links() > 1 && found.inode() != 0;
    return nodes
        .asMap()
        .compute(
            isLinked ? new Inode(found.device(), found.inode()) : place,
            (key, known) ->
                known != null && known.update(state)
                    ? known
                    : new ForeignNode(lastId.incrementAndGet(), kind, state));
  }

  private Kind kindOf(Metadata.Type type, ForeignNode directory, Name name) throws FsException {
    return switch (type) {
      case FILE -> Kind.FILE;
      case DIRECTORY -> Kind.DIRECTORY;
      case LINK, PIPE, SOCKET -> Kind.LINK;
      case OTHER -> {
        note(
            Event.Type.SPECIAL_FILE,
            (directory == root ? "" : directory.path()) + "/" + name.text());
        throw new FsException(Errno.EIO, "A device or a junction, which a vault cannot hold");
      }
    };
  }

  @Override
  public Node parent(Node node) {
    return requireNonNullElse(((ForeignNode) node).state().parent(), root);
  }

  @Override
  public Name nameOf(Node node) throws FsException {
    return own(node).state().name();
  }

  @Override
  public List<Name> list(Node directory) throws FsException {
    activity.note();
    return listingOf(own(directory)).names();
  }

  @Override
  public int unlisted(Node directory) throws FsException {
    return listingOf(own(directory)).unlisted();
  }

  @Override
  public String describeUnlisted(Node directory) throws FsException {
    return listingOf(own(directory)).describeUnlisted();
  }

  @Override
  public String adviceOnDamage() {
    return "see whether " + settings.tool().title() + " or a backup can give it";
  }

  @Override
  public Attributes attributes(Node any) throws FsException {
    ForeignNode node = own(any);
    ForeignNode.State last = node.state();
    ForeignNode parent = last.parent();
    if (node.nameLease() > 0 || node.handles.get() > 0) {
      return node.attributes();
    } else if (parent == null) {
      Metadata now = reading(node, Entry::metadata);
      node.update(new ForeignNode.State(null, last.name(), last.entry(), now, System.nanoTime()));
    } else if (find(parent, last.name()) != node) {
      throw new FsException(Errno.ESTALE);
    }
    return node.attributes();
  }

  @Override
  public int lastKnownMode(Node node) {
    return ((ForeignNode) node).attributes().mode();
  }

  @Override
  public String readLink(Node link) throws FsException {
    if (link.kind() != Kind.LINK) {
      throw new FsException(Errno.EINVAL);
    }
    SpecialFile special = own(link).state().metadata().special();
    if (special != null) {
      return special.target();
    }
    return reading(own(link), entry -> ClearText.linkTarget(entry.linkTarget()));
  }

  @Override
  public Handle open(Node file, Access access) throws FsException {
    ForeignNode node = own(file);
    if (node.kind() != Kind.FILE) {
      throw new FsException(node.kind() == Kind.DIRECTORY ? Errno.EISDIR : Errno.ELOOP);
    } else if (access != Access.READ) {
      throw refusal();
    }
    return handles.add(new ForeignHandle(handles, this, node, reading(node, Entry::open)));
  }

  @Override
  public boolean hasXattrs() {
    return true;
  }

  @Override
  public Xattrs xattrs(Node node) throws FsException {
    boolean isSpecial = own(node).state().metadata().special() != null;
    return isSpecial ? Xattrs.NONE : reading(own(node), ForeignVolume::xattrsOf);
  }

  private static Xattrs xattrsOf(Entry entry) throws FsException {
    try {
      Map<String, byte[]> all = entry.xattrs();
      return all.isEmpty() ? Xattrs.NONE : Xattrs.NONE.with(all);
    } catch (FsException e) {
      e.rethrowUnless(Errno.E2BIG, Errno.ERANGE, Errno.EINVAL, Errno.EILSEQ);
      throw new FsException(Errno.EIO, "Extended attributes that a vault cannot hold");
    }
  }

  @Override
  public boolean hasModes() {
    return folder.hasModes();
  }

  @Override
  public Space space() throws FsException {
    return disk.space();
  }

  @Override
  public UserPrincipalLookupService principalLookup() {
    return disk.principalLookup();
  }

  @Override
  public boolean wasUsed() {
    return activity.take();
  }

  @Override
  public Traffic traffic() {
    return activity.traffic();
  }

  @Override
  public List<Event> events() {
    return isGone
        ? List.of(new Event(Event.Type.STORAGE_GONE, "/"))
        : events.stream()
            .sorted(Comparator.comparing(Event::kind).thenComparing(Event::path))
            .toList();
  }

  @Override
  public void refreshEvents(boolean searches) throws FsException {
    // A disk that was unmounted may leave an empty folder, which lies on another device.
    isGone = !folder.is(Metadata.Type.DIRECTORY) || folder.stat().device() != device;
    if (isGone) {
      throw new FsException(
          Errno.EIO, "The vault's folder cannot be reached; connect its disk or share again");
    }
  }

  @Override
  public List<String> notices() {
    return settings.detection() == ForeignSettings.Detection.NONE
        ? List.of(settings.undetectedDamage())
        : List.of();
  }

  @Override
  public void close() {
    handles.close();
    listings.invalidateAll();
    cipher.close();
  }
}
