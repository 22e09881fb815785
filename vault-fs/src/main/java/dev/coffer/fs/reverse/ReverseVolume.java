package dev.coffer.fs.reverse;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.ReverseCipher;
import dev.coffer.crypto.VaultConfig;
import dev.coffer.fs.linux.Linux;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.support.Activity;
import dev.coffer.fs.support.ReadOnlyHandle;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.ReadOnlyVolume;
import dev.coffer.fs.volume.Traffic;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plain folder, shown as the files of a vault that holds it. Nothing is stored: names and content
 * are encrypted when they are asked for, and come out the same each time.
 */
public final class ReverseVolume extends ReadOnlyVolume {
  private final Path folder;
  private final PlainSource source;
  private final LongSupplier clock;
  private final PlainTree plain;
  private final NameMapping mapping;
  private final ViewTree tree;
  private final FolderStore disk;
  private final ViewNode root;
  private final AtomicLong lastId = new AtomicLong(1);
  private final Cache<Place, ViewNode> nodes =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();
  private final ReadOnlyHandle.Registry handles = new ReadOnlyHandle.Registry();
  private final Deque<ByteBuffer> buffers = new ConcurrentLinkedDeque<>();
  private final Activity activity = handles.activity;

  private record Place(long directory, Name name) {}

  /**
   * What to show.
   *
   * @param folder a real path
   * @param hidden real paths that are left out without being touched, such as the mount point
   */
  public record Plan(Path folder, ReverseKey keyFile, Excludes excludes, List<Path> hidden) {
    /** Returns the hidden paths and the key file, if they lie in the folder, as relative paths. */
    Set<String> hiddenPaths() {
      return Stream.concat(hidden.stream(), Stream.of(keyFile.file()))
          .filter(path -> path.startsWith(folder) && !path.equals(folder))
          .map(
              path ->
                  folder
                      .relativize(path)
                      .toString()
                      .replace(folder.getFileSystem().getSeparator(), "/"))
          .collect(Collectors.toUnmodifiableSet());
    }
  }

  /** Copies {@code key}, so the caller may wipe its own. */
  public static Volume of(Plan plan, MasterKey key) throws IOException {
    PlainSource source =
        Linux.worksHere() ? new LinuxSource(plan.folder) : new PortableSource(plan.folder);
    return new ReverseVolume(plan, key, source, System::nanoTime, DirectoryIndex.CAPACITY);
  }

  /** Takes ownership of {@code source}, and closes it if the top folder cannot be read. */
  ReverseVolume(
      Plan plan, MasterKey key, PlainSource source, LongSupplier clock, int maxDirectories)
      throws FsException {
    this.folder = plan.folder;
    this.source = source;
    this.clock = clock;
    disk = new FolderStore(folder);
    plain = new PlainTree(source, plan.hiddenPaths(), plan.excludes);
    mapping = new NameMapping(key);
    tree =
        new ViewTree(
            plain,
            mapping,
            new DirectoryIndex(plain, mapping, clock, maxDirectories),
            new IrregularNames(plain, mapping, clock),
            plan.keyFile,
            VaultConfig.create(key, ReverseCipher.SUITE, NameMapping.THRESHOLD).toBytes());
    try {
      root = new ViewNode(1, null, Name.of("top"), tree.top(), clock.getAsLong(), clock);
    } catch (FsException e) {
      mapping.close();
      source.close();
      throw e;
    }
  }

  private ViewNode own(Node node) throws FsException {
    handles.requireOpen();
    return (ViewNode) node;
  }

  @Override
  public Node root() {
    return root;
  }

  @Override
  public @Nullable Node lookup(Node directory, Name name) throws FsException {
    activity.note();
    return find(own(directory), name);
  }

  private @Nullable ViewNode find(ViewNode directory, Name name) throws FsException {
    Place place = new Place(directory.id(), name);
    ViewNode before = nodes.getIfPresent(place);
    long now = clock.getAsLong();
    ViewItem item =
        tree.lookup(directory.item(), name.text(), before == null ? null : before.item());
    if (item == null) {
      return null;
    }
    return nodes
        .asMap()
        .compute(
            place,
            (unused, known) -> {
              if (known != null && known.update(item, now)) {
                return known;
              }
              ViewNode node =
                  new ViewNode(lastId.incrementAndGet(), directory, name, item, now, clock);
              node.isSecondTry = known != null && (known.wasRefused || known.isSecondTry);
              return node;
            });
  }

  @Override
  public Node parent(Node node) {
    return requireNonNullElse(((ViewNode) node).parent, root);
  }

  @Override
  public Name nameOf(Node node) throws FsException {
    return own(node).name;
  }

  @Override
  public List<Name> list(Node directory) throws FsException {
    activity.note();
    List<Name> names = new ArrayList<>();
    for (String name : tree.list(current(directory).item())) {
      names.add(Name.of(name));
    }
    return names;
  }

  @Override
  public int unlisted(Node directory) {
    return 0;
  }

  @Override
  public Attributes attributes(Node node) throws FsException {
    return current(node).attributes();
  }

  private ViewNode current(Node any) throws FsException {
    ViewNode node = own(any);
    ViewNode parent = node.parent;
    if (node.nameLease() > 0 || node.handles.get() > 0) {
      return node;
    } else if (parent == null) {
      // The top never touches the plain folder, so it answers even while that is gone or hangs.
      node.update(node.item(), clock.getAsLong());
    } else if (find(parent, node.name) != node) {
      throw new FsException(Errno.ESTALE);
    }
    return node;
  }

  @Override
  public int lastKnownMode(Node node) {
    return ((ViewNode) node).item().stat().mode();
  }

  @Override
  public String readLink(Node link) throws FsException {
    throw new FsException(Errno.EINVAL); // A vault stores its links as files.
  }

  @Override
  public Handle open(Node file, Access access) throws FsException {
    ViewNode node = own(file);
    if (node.kind() == Kind.DIRECTORY) {
      throw new FsException(Errno.EISDIR);
    } else if (access != Access.READ) {
      throw refusal();
    }
    return handles.add(new ViewHandle(handles, node, contentOf(node)));
  }

  private Content contentOf(ViewNode node) throws FsException {
    if (!(node.item() instanceof ViewItem.Encrypted item)) {
      ByteBuffer bytes = ((ViewItem.Generated) current(node).item()).content();
      return (position, into) -> into.put(bytes.slice((int) position, into.remaining()));
    }
    PlainSource.File file = plain.open(item.child().path());
    PlainStat now = file.stat();
    // The kernel retries an open only once, and a log may have grown again. Show its first part.
    boolean hasOnlyGrown =
        node.isSecondTry && now.inode() == item.stat().inode() && now.size() >= item.stat().size();
    if (!now.equals(item.stat()) && !hasOnlyGrown) {
      node.wasRefused = true;
      file.close();
      throw new FsException(Errno.ESTALE);
    }
    return new EncryptedContent(item, file, plain, mapping.cipher, buffers);
  }

  @Override
  public boolean hasModes() {
    return PortableSource.hasModes(folder);
  }

  @Override
  public UserPrincipalLookupService principalLookup() {
    return disk.principalLookup();
  }

  @Override
  public Space space() throws FsException {
    return disk.space();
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
    return plain.omissions.current();
  }

  @Override
  public void refreshEvents(boolean searches) throws FsException {
    OmissionScanner search = new OmissionScanner(plain);
    search.recheck();
    if (searches) {
      search.scanTopLevels();
    }
  }

  @Override
  public List<String> notices() {
    return Os.LINUX.isCurrent() && source instanceof PortableSource
        ? List.of(
            "on this system, someone who can write to the plain folder may slip a link past the view")
        : List.of();
  }

  @Override
  public void close() throws FsException {
    handles.close();
    mapping.close();
    for (ByteBuffer buffer; (buffer = buffers.poll()) != null; ) {
      buffer.clear().put(new byte[buffer.capacity()]);
    }
    source.close();
  }
}
