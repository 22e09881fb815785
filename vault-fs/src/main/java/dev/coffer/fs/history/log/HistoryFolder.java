package dev.coffer.fs.history.log;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.engine.VaultVolume;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder at the top of the decrypted tree that holds all of history: the setting, and
 * each segment's logs and folder.
 */
public final class HistoryFolder {
  public static final String NAME = ".coffer-history-v1";

  /** Some storage does not change a folder's times when an entry arrives. */
  private static final Duration MAX_LISTING_AGE = Duration.ofMinutes(1);

  public final VaultVolume volume;
  private final Leases leases;
  private volatile Index index = Index.EMPTY;
  private volatile long checkExpiry = Leases.EXPIRED;

  /**
   * The folder as it was last listed.
   *
   * @param segments the names that belong to each segment
   */
  private record Index(
      @Nullable Node node,
      Instant modified,
      long expiry,
      List<Setting> settings,
      SortedMap<SegmentId, List<Name>> segments) {
    static final Index EMPTY =
        new Index(null, Instant.MIN, Leases.EXPIRED, List.of(), new TreeMap<>());
  }

  public HistoryFolder(VaultVolume volume) {
    this.volume = volume;
    this.leases = volume.engine.leases;
  }

  /** Tells whether the folder was there at the last look. */
  public boolean exists() {
    return index.node != null;
  }

  /** Returns the setting as of the last look, or null if there has never been one. */
  public @Nullable Setting setting() {
    List<Setting> settings = index.settings;
    return settings.isEmpty() ? null : settings.get(settings.size() - 1);
  }

  /** Tells whether the last look was more than a second ago. */
  public boolean isLookDue() {
    return !leases.holds(checkExpiry);
  }

  /** Tells whether the next look should be taken in the background, because storage is slow. */
  public boolean isLookDueSoon() {
    return leases.isDueForRenewal(checkExpiry);
  }

  /** Lists the folder again if it seems to have changed. Returns whether it had. */
  public boolean lookForChanges() throws FsException {
    try {
      Node node = find();
      Index known = index;
      if (node == known.node
          && (node == null
              || (leases.holds(known.expiry)
                  && volume.attributes(node).modified().equals(known.modified)))) {
        return false;
      }
      list(node);
      return true;
    } finally {
      checkExpiry = leases.expiryAfter(Leases.USUAL);
    }
  }

  /** Lists the folder, and returns its segments, the oldest first. */
  public List<Segment> segments() throws FsException {
    list(find());
    return knownSegments();
  }

  public List<Segment> knownSegments() {
    Index known = index;
    List<Segment> segments = new ArrayList<>();
    known.segments.forEach(
        (id, names) -> segments.add(new Segment(this, requireNonNull(known.node), id, names)));
    return segments;
  }

  private @Nullable Node find() throws FsException {
    Node node = volume.lookup(volume.root(), Name.of(NAME));
    if (node != null && node.kind() != Kind.DIRECTORY) {
      throw new FsException(
          Errno.EIO, "The history's folder is not downloaded yet, or the vault needs a repair");
    }
    return node;
  }

  private synchronized void list(@Nullable Node node) throws FsException {
    if (node == null) {
      index = Index.EMPTY;
      return;
    }
    Instant modified = volume.attributes(node).modified();
    List<Setting> settings = new ArrayList<>();
    SortedMap<SegmentId, List<Name>> segments = new TreeMap<>();
    for (Name name : volume.list(node)) {
      SegmentId segment = SegmentId.inName(name.text());
      if (segment != null) {
        segments.computeIfAbsent(segment, unused -> new ArrayList<>()).add(name);
      } else {
        Optional.ofNullable(Setting.inName(name.text())).ifPresent(settings::add);
      }
    }
    settings.sort(Setting.ORDER);
    index = new Index(node, modified, leases.expiryAfter(MAX_LISTING_AGE), settings, segments);
  }

  /** Stores a new setting, which outranks every one that has arrived here. */
  public void store(long now, boolean isOn, Duration keep, long maxSize) throws FsException {
    Node node = findOrMake();
    list(node);
    List<Setting> older = index.settings;
    Setting last = setting();
    long time = last == null ? now : Math.max(now, last.time() + 1);
    Name name = Name.of(new Setting(time, isOn, keep, maxSize).name());
    try (Handle file = volume.create(node, name, creation(Kind.FILE))) {
      file.sync();
    }
    for (Setting old : older) {
      removeIfPresent(node, Name.of(old.name()));
    }
    list(node);
  }

  public Node findOrMake() throws FsException {
    Node node = find();
    if (node != null) {
      return node;
    }
    try {
      return volume.makeCommonDirectory(volume.root(), Name.of(NAME), creation(Kind.DIRECTORY));
    } catch (FsException e) {
      Node madeMeanwhile = find();
      if (madeMeanwhile == null) {
        throw e;
      }
      return madeMeanwhile;
    }
  }

  /** Whoever may use the vault's top directory may use history's own files and folders. */
  Creation creation(Kind kind) throws FsException {
    if (!volume.hasModes()) {
      return Creation.DEFAULT;
    }
    int mode = volume.attributes(volume.root()).mode() | 0700;
    return Creation.withMode(mode & (kind == Kind.DIRECTORY ? 02777 : 0666));
  }

  /** Returns false if the name is no file, as when another device has removed it first. */
  public boolean removeIfPresent(Node directory, Name name) throws FsException {
    return Cleanup.ignoring(
        () -> volume.unlink(directory, name), Errno.ENOENT, Errno.ESTALE, Errno.EISDIR);
  }
}
