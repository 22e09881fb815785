package dev.coffer.fuse.jnr;

import static java.util.stream.Collectors.joining;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.IoStep;
import dev.coffer.fs.support.StoredFiles;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.PathWalker;
import dev.coffer.fs.volume.PathWalker.Place;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives access to a volume by path, as FUSE 2's callbacks need it. */
final class PathVolume {
  final Volume volume;
  final OpenHandles files;
  final FailedDeletions failedDeletions;

  private final Naming naming;
  private final PathWalker walker;
  private final HiddenFiles hidden;

  /** Takes the entries of a listing. */
  interface Entries {
    /** Returns whether more are wanted. The attributes are null if they are not known. */
    boolean add(String name, @Nullable Attributes attributes);
  }

  private record Listed(Node directory, List<Name> names) {}

  PathVolume(Volume volume, Driver driver) {
    this(
        volume,
        driver.naming(volume),
        driver.usesNfsClient(),
        HiddenFiles.delay(driver.usesNfsClient()));
  }

  /** Takes the executor that delays the deletions of {@link HiddenFiles}. */
  PathVolume(Volume volume, Naming naming, boolean usesNfsClient, Executor later) {
    this.volume = volume;
    this.naming = naming;
    this.walker = new PathWalker(volume, naming);
    this.files = new OpenHandles(volume);
    this.failedDeletions = new FailedDeletions(volume);
    this.hidden = new HiddenFiles(volume, failedDeletions, usesNfsClient, later);
  }

  <T> T find(String path, PathWalker.Action<T> action) throws IOException {
    Node aliased = hidden.aliasedBy(path);
    if (aliased != null) {
      return action.at(new Place(volume.parent(aliased), null, aliased));
    } else if (hidden.isDeleted(path)) {
      throw new FsException(Errno.ENOENT);
    }
    return walker.walk(path, false, action);
  }

  /** As {@link #change}, for a step that makes the path's last name. */
  void create(String path, Io.Consumer<Place> creation) throws IOException {
    hidden.finishAt(path);
    change(path, creation);
  }

  void change(String path, Io.Consumer<Place> change) throws IOException {
    find(
        path,
        place -> {
          change.accept(place);
          return place;
        });
  }

  /**
   * Returns the name for a new entry. A name with U+FFFD is refused, since bytes that are not UTF-8
   * arrive as that character.
   */
  static Name newName(Place place) throws FsException {
    return requireIntact(place.vacancy());
  }

  private static Name requireIntact(Name name) throws FsException {
    if (name.text().indexOf(0xfffd) >= 0) {
      throw new FsException(Errno.EILSEQ);
    }
    return name;
  }

  /** Lists a directory, starting with {@code .} and {@code ..}. */
  void list(String path, Entries entries) throws IOException {
    String prefix = path.endsWith("/") ? path : path + "/";
    Listed listed = find(path, at -> new Listed(at.existing(), volume.list(at.existing())));
    boolean wantsMore = listDots(entries);
    for (Iterator<Name> names = listed.names.iterator(); wantsMore && names.hasNext(); ) {
      Name name = names.next();
      String shown = naming.shown(name.text());
      if (!hidden.isDeleted(prefix + shown)) {
        wantsMore = entries.add(shown, attributesOf(listed.directory, name));
      }
    }
  }

  static boolean listDots(Entries entries) {
    return entries.add(".", null) && entries.add("..", null);
  }

  /** Listing has just cached these, so they seldom cost a call to the storage. */
  private @Nullable Attributes attributesOf(Node directory, Name name) {
    try {
      Node node = volume.lookup(directory, name);
      return node == null ? null : volume.attributesWithoutStoring(node);
    } catch (FsException e) {
      // The name is listed all the same, and a program that uses it gets the error.
      return null;
    }
  }

  void syncDirectory(String path) throws IOException {
    change(
        path,
        place -> {
          hidden.finishIn(place.existing());
          volume.sync(place.existing());
        });
  }

  /** Returns the path in the letter case in which it is listed. */
  String listedPath(String path) throws IOException {
    String listed =
        Stream.of(walker.realPath(path).split("/", -1)).map(naming::shown).collect(joining("/"));
    return listed.equalsIgnoreCase(path) ? listed : path;
  }

  void release(long handle) throws FsException {
    files.release(handle);
    hidden.forgetClosed(files::isOpen);
  }

  void releaseAll() {
    files.releaseAll();
    hidden.finishAll();
  }

  void unlink(String path) throws IOException {
    if (!hidden.forgetAlias(path)) {
      // Windows deletes a file through a handle, which nobody reads from afterwards.
      change(path, at -> remove(at, 1, () -> volume.unlink(at.directory(), at.entry())));
    }
  }

  void removeDirectory(String path) throws IOException {
    change(
        path,
        at -> {
          hidden.finishIn(at.existing());
          remove(at, 0, () -> volume.removeDirectory(at.directory(), at.entry()));
        });
  }

  /**
   * Runs a step that deletes or replaces what is at a place, and keeps its handles working.
   *
   * @param ownHandles how many of those handles belong to the removal itself
   */
  private void remove(Place place, int ownHandles, Cleanup.Step removal) throws FsException {
    List<LazyHandle> handles = files.lazyHandlesOf(place.node());
    if (!handles.isEmpty() && files.count(place.node()) > ownHandles) {
      handles.forEach(LazyHandle::openBeforeRemoval);
    }
    removal.run();
    handles.forEach(LazyHandle::markRemoved);
    failedDeletions.forget(place.node());
  }

  /** Runs the deletion of a path for a driver that ignores the result, and notes a failure. */
  void deleteOrNote(String path, IoStep deletion) throws IOException {
    try {
      deletion.run();
    } catch (FsException e) {
      change(path, place -> failedDeletions.add(place, e));
      throw e;
    }
  }

  void link(String existing, String path) throws IOException {
    hidden.finishAt(path);
    walker.walk(
        existing,
        path,
        (source, target) -> {
          volume.makeHardLink(source.existing(), target.directory(), newName(target));
          return target;
        });
  }

  /** As {@link #rename}, for a library that renames open files as {@link HiddenFiles} describes. */
  void renameOrHide(String from, String to) throws IOException {
    boolean isHidden =
        hidden.isRenameToAlias(from, to)
            && (hidden.renameAlias(from, to) || find(from, at -> hideIfOpen(from, at, to)));
    if (!isHidden) {
      rename(from, to);
    }
  }

  private boolean hideIfOpen(String path, Place place, String alias) throws FsException {
    Node open = files.openAt(place);
    if (open != null) {
      hidden.hide(path, place, alias, open);
    }
    return open != null;
  }

  void rename(String from, String to) throws IOException {
    // If the rename fails, the open file that it was to replace keeps its name.
    boolean wasDeleted = hidden.cancel(to);
    hidden.finishBelow(from);
    hidden.finishBelow(to);
    walker.walk(
        from,
        to,
        (source, target) -> {
          Node moved = source.existing();
          // The volume would refuse the first replacement, and keep both names in the second.
          if (wasDeleted
              && target.node() != null
              && (moved.kind() == Kind.DIRECTORY || moved == target.node())) {
            volume.unlink(target.directory(), target.entry());
          }
          if (moved == target.node()) {
            move(source, target, StoredFiles.nameOf(to));
          } else {
            remove(target, 0, () -> move(source, target, StoredFiles.nameOf(to)));
          }
          failedDeletions.forget(moved);
          return target;
        });
  }

  private void move(Place source, Place target, String given) throws FsException {
    Node directory = target.directory();
    Name name = target.node() == null ? newName(target) : target.entry();
    volume.rename(source.directory(), source.entry(), directory, name, true);
    // If the target matched in another letter case, give it the spelling that was asked for.
    Name wanted = naming.nameToStore(directory, given);
    if (!wanted.equals(name)) {
      volume.rename(directory, name, directory, wanted, false);
    }
  }
}
