package dev.coffer.fs.history;

import dev.coffer.fs.engine.VaultVolume;
import dev.coffer.fs.history.log.HistoryFolder;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsCall;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Principals;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.ForwardingVolume;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fs.volume.WholeFile;
import dev.coffer.fs.volume.Xattrs;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A vault with its history. It hides the history folder, has the {@link Recorder} make each change
 * while history is on, and gives history up before a change fails for a full disk.
 */
public final class HistoryVolume extends ForwardingVolume {
  private final VaultVolume volume;
  private final HistoryEvents events;
  private final Upkeep upkeep;
  private final Retention retention;
  private final Recorder recorder;
  private final History history;

  public HistoryVolume(VaultVolume volume, InstantSource clock) {
    super(volume);
    HistoryFolder folder = new HistoryFolder(volume);
    this.volume = volume;
    events = new HistoryEvents(clock);
    upkeep = new Upkeep(folder, clock, events);
    retention = upkeep.retention;
    recorder = new Recorder(volume, upkeep.log, retention, events);
    history = new History(folder, upkeep);
  }

  /** Returns the volume below: it shows the history folder, and keeps nothing that it deletes. */
  public static Volume unwrap(Volume volume) {
    return volume instanceof HistoryVolume wrapper ? wrapper.volume : volume;
  }

  /** Returns a view that still hides the history folder, but keeps nothing that it deletes. */
  public static Volume withoutRecording(Volume volume) {
    return new ForwardingVolume(volume) {
      @Override
      public void unlink(Node directory, Name name) throws FsException {
        requireFound(directory, name).unlink(directory, name);
      }

      @Override
      public void removeDirectory(Node directory, Name name) throws FsException {
        requireFound(directory, name).removeDirectory(directory, name);
      }

      private Volume requireFound(Node directory, Name name) throws FsException {
        if (lookup(directory, name) == null) {
          throw new FsException(Errno.ENOENT);
        }
        return unwrap(volume);
      }
    };
  }

  /** Returns a volume's history. A reverse view has none. */
  public static Optional<History> historyOf(Volume volume) {
    return volume instanceof HistoryVolume wrapper
        ? Optional.of(wrapper.history)
        : Optional.empty();
  }

  private boolean isHidden(Node directory, Name name) {
    return directory == volume.root() && name.text().equals(HistoryFolder.NAME);
  }

  private void requireVisible(Node directory, Name name) throws FsException {
    if (isHidden(directory, name)) {
      throw new FsException(Errno.ENOENT);
    }
  }

  private void requireAllowed(Node directory, Name name) throws FsException {
    if (isHidden(directory, name)) {
      throw new FsException(Errno.EPERM, "That name is reserved for the vault's history");
    }
  }

  private boolean records() {
    return !volume.isReadOnly() && upkeep.isOn();
  }

  @Override
  public @Nullable Node lookup(Node directory, Name name) throws FsException {
    return isHidden(directory, name) ? null : volume.lookup(directory, name);
  }

  @Override
  public List<Name> list(Node directory) throws FsException {
    List<Name> names = volume.list(directory);
    if (directory == volume.root()) {
      names = new ArrayList<>(names);
      names.removeIf(name -> isHidden(directory, name));
    }
    return names;
  }

  @Override
  public Attributes attributes(Node node) throws FsException {
    return asProgramsSeeIt(node, volume.attributes(node));
  }

  @Override
  public Attributes attributesWithoutStoring(Node node) throws FsException {
    return asProgramsSeeIt(node, volume.attributesWithoutStoring(node));
  }

  /** A program that still has a kept file open must find that it has no name. */
  private Attributes asProgramsSeeIt(Node node, Attributes about) {
    return recorder.isKept(node) ? about.withoutLinks() : about;
  }

  private <T> T create(
      Node directory, Name name, Kind kind, FsCall<T> call, Function<T, @Nullable Node> nodeOf)
      throws FsException {
    requireAllowed(directory, name);
    FsCall<T> retrying = () -> retention.calling(0, call);
    return records() ? recorder.create(directory, name, kind, retrying, nodeOf) : retrying.call();
  }

  @Override
  public Handle create(Node directory, Name name, Creation creation) throws FsException {
    Handle file =
        create(
            directory,
            name,
            Kind.FILE,
            () -> volume.create(directory, name, creation),
            Handle::node);
    return new HistoryHandle(file, /* isEmpty= */ true, recorder, upkeep);
  }

  @Override
  public void createWhole(Node directory, Name name, WholeFile file) throws FsException {
    FsCall<Name> call =
        () -> {
          volume.createWhole(directory, name, file);
          return name;
        };
    create(directory, name, Kind.FILE, call, made -> null);
  }

  @Override
  public Node makeDirectory(Node directory, Name name, Creation creation) throws FsException {
    return create(
        directory,
        name,
        Kind.DIRECTORY,
        () -> volume.makeDirectory(directory, name, creation),
        made -> made);
  }

  @Override
  public Node makeLink(Node directory, Name name, String target, Creation creation)
      throws FsException {
    return create(
        directory,
        name,
        Kind.LINK,
        () -> volume.makeLink(directory, name, target, creation),
        made -> made);
  }

  @Override
  public void makeHardLink(Node file, Node directory, Name name) throws FsException {
    if (recorder.isKept(file)) {
      throw new FsException(Errno.ENOENT);
    }
    FsCall<Name> call =
        () -> {
          volume.makeHardLink(file, directory, name);
          return name;
        };
    create(directory, name, file.kind(), call, made -> null);
  }

  @Override
  public Handle open(Node file, Access access) throws FsException {
    if (access == Access.READ || file.kind() != Kind.FILE) {
      return volume.open(file, access);
    }
    if (access == Access.TRUNCATE) {
      recorder.separateIfKept(file);
      if (records()) {
        recorder.beforeEmptying(file);
      }
    }
    Handle opened = retention.calling(0, () -> volume.open(file, access));
    return new HistoryHandle(opened, /* isEmpty= */ access == Access.TRUNCATE, recorder, upkeep);
  }

  @Override
  public void unlink(Node directory, Name name) throws FsException {
    requireVisible(directory, name);
    if (records()) {
      recorder.unlink(directory, name);
    } else {
      volume.unlink(directory, name);
    }
  }

  @Override
  public void removeDirectory(Node directory, Name name) throws FsException {
    requireVisible(directory, name);
    if (records()) {
      recorder.removeDirectory(directory, name);
    } else {
      volume.removeDirectory(directory, name);
    }
  }

  @Override
  public void rename(Node directory, Name name, Node newDirectory, Name newName, boolean replace)
      throws FsException {
    requireVisible(directory, name);
    requireAllowed(newDirectory, newName);
    if (records()) {
      recorder.rename(directory, name, newDirectory, newName, replace);
    } else {
      retention.retrying(0, () -> volume.rename(directory, name, newDirectory, newName, replace));
    }
  }

  @Override
  public void exchange(Node directory, Name name, Node otherDirectory, Name otherName)
      throws FsException {
    requireVisible(directory, name);
    requireVisible(otherDirectory, otherName);
    Cleanup.Step exchange =
        () ->
            retention.retrying(
                0, () -> volume.exchange(directory, name, otherDirectory, otherName));
    if (records()) {
      recorder.exchange(directory, name, otherDirectory, otherName, exchange);
    } else {
      exchange.run();
    }
  }

  private void changeAttributes(Node node, Cleanup.Step change) throws FsException {
    recorder.separateIfKept(node);
    if (records()) {
      recorder.beforeAttributeChange(node);
    }
    retention.retrying(0, change);
  }

  @Override
  public void setMode(Node node, int mode) throws FsException {
    changeAttributes(node, () -> volume.setMode(node, mode));
  }

  @Override
  public void setOwner(Node node, int uid, int gid) throws FsException {
    changeAttributes(node, () -> volume.setOwner(node, uid, gid));
  }

  @Override
  public void setTimes(Node node, Times times) throws FsException {
    changeAttributes(node, () -> volume.setTimes(node, times));
  }

  @Override
  public void setPrincipals(Node node, Principals principals) throws FsException {
    changeAttributes(node, () -> volume.setPrincipals(node, principals));
  }

  @Override
  public void changeXattrs(Node node, Xattrs.Change change) throws FsException {
    changeAttributes(node, () -> volume.changeXattrs(node, change));
  }

  @Override
  public void sync(Node directory) throws FsException {
    retention.retrying(0, () -> volume.sync(directory));
  }

  /** History's room counts as free, since file managers refuse a copy that seems not to fit. */
  @Override
  public Space space() throws FsException {
    Space space = volume.space();
    if (volume.isReadOnly()) {
      return space;
    }
    upkeep.refresh();
    long spare = Math.max(0, Math.min(retention.size(), space.total() - space.free()));
    return new Space(space.total(), space.free() + spare, space.usable() + spare);
  }

  @Override
  public boolean wasUsed() {
    return upkeep.wasUsed();
  }

  @Override
  public List<Event> events() {
    List<Event> all = new ArrayList<>(volume.events());
    all.removeIf(event -> HistoryPaths.isWithin(event.path(), "/" + HistoryFolder.NAME));
    all.addAll(events.current());
    return all;
  }

  @Override
  public void refreshEvents(boolean searches) throws FsException {
    volume.refreshEvents(searches);
    upkeep.refresh();
  }

  @Override
  public synchronized void close() throws FsException {
    Cleanup.runAll(List.of(upkeep::close, volume::close));
  }
}
