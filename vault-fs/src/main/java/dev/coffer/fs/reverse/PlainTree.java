package dev.coffer.fs.reverse;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Event;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which of a plain folder's entries a view shows, and notes those that it cannot. */
final class PlainTree {
  /**
   * The inode number of every view's top folder, by which a view recognises and skips another. Two
   * views that listed each other, or one that listed itself, would deadlock.
   */
  static final long VIEW_INODE = 0x436f666665725276L;

  private static final int READABLE_BY_ALL = 0444;

  final Omissions omissions = new Omissions();

  private final PlainSource source;
  private final Set<String> hidden;
  private final Excludes excludes;

  /**
   * An entry that the view shows.
   *
   * @param name in NFC, as a vault has it
   * @param path as the plain folder spells it
   */
  record Child(String name, String path, PlainSource.Type type) {}

  /**
   * A directory's listing.
   *
   * @param losesData whether anything but special files had to be left out
   */
  record Scan(List<Child> children, boolean losesData) {}

  /**
   * Filters a source.
   *
   * @param hidden paths that are left out without ever being accessed
   */
  PlainTree(PlainSource source, Set<String> hidden, Excludes excludes) {
    this.source = source;
    this.hidden = hidden;
    this.excludes = excludes;
  }

  static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  static String join(String directory, String name) {
    return directory.isEmpty() ? name : directory + "/" + name;
  }

  /** Whether a failure says only that the entry is no longer there, or no longer of its type. */
  static boolean isAbsence(FsException e) {
    return switch (e.errno()) {
      case ENOENT, ENOTDIR, ELOOP, EINVAL, ESTALE -> true;
      default -> false;
    };
  }

  /** Returns null for what is missing or not shown. */
  @Nullable PlainStat stat(String path) throws FsException {
    if (hidden.contains(path)) {
      return null;
    }
    PlainStat stat;
    try {
      stat = statOf(path);
      if (isSkippedFileSystem(path.substring(0, Math.max(0, path.lastIndexOf('/'))))) {
        return null;
      }
    } catch (FsException e) {
      // NFC makes some names longer than a folder can hold.
      if ((isAbsence(e) || e.errno() == Errno.ENAMETOOLONG) && !path.isEmpty()) {
        return null;
      }
      throw recordFailure(path, e);
    }
    if (stat.type() == PlainSource.Type.SPECIAL
        || (!path.isEmpty() && excludes.match(path, stat.type() == PlainSource.Type.DIRECTORY))) {
      return null;
    }
    // The kernel denies access by the mode without asking the view, so record the failure now.
    if ((stat.mode() & READABLE_BY_ALL) != READABLE_BY_ALL
        && stat.type() != PlainSource.Type.LINK
        && !source.isReadable(path)) {
      omissions.failed(path);
    }
    return stat;
  }

  private boolean isSkippedFileSystem(String directory) throws FsException {
    return excludes.skipsOtherFileSystems
        && !directory.isEmpty()
        && source.stat(directory).device() != source.stat("").device();
  }

  private PlainStat statOf(String path) throws FsException {
    PlainStat stat = source.stat(path);
    return stat.inode() == VIEW_INODE && !path.isEmpty() ? stat.as(PlainSource.Type.SPECIAL) : stat;
  }

  /**
   * Lists a directory. If several names are equal in NFC, the one that is in NFC is shown, or else
   * the one that sorts first.
   */
  Scan scan(String directory) throws FsException {
    Map<String, Child> children = new LinkedHashMap<>();
    List<Event> leftOut = new ArrayList<>();
    for (PlainSource.Listed entry : list(directory)) {
      String path = join(directory, entry.name());
      if (hidden.contains(path) || excludes.match(path, false)) {
        continue;
      }
      PlainSource.Type type = entry.isText() ? typeOf(path, entry.type()) : entry.type();
      if (type == null || excludes.match(path, type == PlainSource.Type.DIRECTORY)) {
        continue;
      }
      if (type == PlainSource.Type.SPECIAL) {
        leftOut.add(Omissions.event(Event.Type.SPECIAL_FILE, path));
      } else if (!entry.isText() || (type == PlainSource.Type.LINK && !hasTextTarget(path))) {
        leftOut.add(Omissions.event(Event.Type.BAD_ENCODING, path));
      } else {
        Child child = new Child(composed(entry.name()), path, type);
        Child rival = children.putIfAbsent(child.name, child);
        if (rival != null) {
          boolean wins =
              child.name.equals(entry.name())
                  || (!rival.path.equals(join(directory, rival.name))
                      && path.compareTo(rival.path) < 0);
          children.put(child.name, wins ? child : rival);
          leftOut.add(Omissions.event(Event.Type.NAME_COLLISION, wins ? rival.path : path));
        }
      }
    }
    omissions.listed(directory, leftOut);
    return new Scan(
        List.copyOf(children.values()),
        leftOut.stream().anyMatch(event -> event.kind() != Event.Type.SPECIAL_FILE));
  }

  private List<PlainSource.Listed> list(String directory) throws FsException {
    try {
      List<PlainSource.Listed> entries =
          isSkippedFileSystem(directory) ? List.of() : source.list(directory);
      omissions.clearFailure(directory);
      if (directory.isEmpty()) {
        omissions.setGone(false);
      }
      return entries;
    } catch (FsException e) {
      omissions.listed(directory, List.of());
      throw recordFailure(directory, e);
    }
  }

  /** Returns null for an entry that has gone since it was listed. */
  private PlainSource.@Nullable Type typeOf(String path, PlainSource.Type listed) {
    try {
      return listed == PlainSource.Type.DIRECTORY || listed == PlainSource.Type.UNKNOWN
          ? statOf(path).type()
          : listed;
    } catch (FsException e) {
      // After any other error the entry stays listed, and its lookup reports the error.
      return isAbsence(e) ? null : listed;
    }
  }

  private boolean hasTextTarget(String link) {
    try {
      source.readLink(link);
      return true;
    } catch (FsException e) {
      return e.errno() != Errno.EILSEQ; // A lookup reports any other error.
    }
  }

  /** Returns null if it is no longer a link, or is one that is not shown. */
  @Nullable String readLink(String path) throws FsException {
    try {
      return source.readLink(path);
    } catch (FsException e) {
      if (isAbsence(e) || e.errno() == Errno.EILSEQ) {
        return null;
      }
      throw recordFailure(path, e);
    }
  }

  PlainSource.File open(String path) throws FsException {
    try {
      PlainSource.File file = source.open(path);
      omissions.clearFailure(path);
      return file;
    } catch (FsException e) {
      throw recordFailure(path, e);
    }
  }

  /** Records a failure, and returns the exception to throw to the volume's caller. */
  FsException recordFailure(String path, FsException e) {
    if (e.errno() == Errno.EBADF) {
      return e;
    } else if (!isAbsence(e)) {
      omissions.failed(path);
      return e;
    } else if (path.isEmpty()) {
      // Backup tools take "no such file" for a deletion, and would repeat it in the backup.
      omissions.setGone(true);
      return new FsException(Errno.EIO, "the plain folder is gone");
    }
    return new FsException(Errno.ESTALE);
  }
}
