package dev.coffer.fs.foreign.base;

import dev.coffer.fs.support.Leases;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.SpecialFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A node of a {@link ForeignVolume}. A file or link whose content changes gets a new node. */
final class ForeignNode implements Node {
  private static final long LEASE = Leases.USUAL.toNanos();

  /**
   * What the last lookup found.
   *
   * @param parent null for the root
   * @param time from {@link System#nanoTime}
   */
  record State(
      @Nullable ForeignNode parent, Name name, Entry entry, Metadata metadata, long time) {}

  final AtomicInteger handles = new AtomicInteger();
  private final long id;
  private final Kind kind;
  private volatile State state;

  ForeignNode(long id, Kind kind, State state) {
    this.id = id;
    this.kind = kind;
    this.state = state;
  }

  State state() {
    return state;
  }

  /** Takes the new state, or returns false if that is no longer this node's. */
  boolean update(State now) {
    Metadata before = state.metadata;
    boolean isSame =
        before.type() == now.metadata.type()
            && (kind == Kind.DIRECTORY
                || (before.size() == now.metadata.size()
                    && before.modified().equals(now.metadata.modified())));
    if (isSame) {
      state = now;
    }
    return isSame;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public long nameLease() {
    return Math.max(0, state.time + LEASE - System.nanoTime());
  }

  @Override
  public int contentVersion() {
    return 0;
  }

  Attributes attributes() {
    Metadata of = state.metadata;
    return new Attributes(
        kind,
        of.inode() == 0 ? id : of.inode(),
        of.special() == null ? of.size() : SpecialFile.TARGET_LENGTH,
        kind == Kind.LINK ? 0777 : of.mode(),
        kind == Kind.DIRECTORY ? 1 : of.links(),
        of.uid(),
        of.gid(),
        of.accessed(),
        of.modified(),
        of.changed(),
        of.modified(),
        nameLease());
  }

  /** Returns the clear path, which must reach no log. */
  String path() {
    Deque<String> names = new ArrayDeque<>();
    for (State at = state; at.parent != null; at = at.parent.state) {
      names.push(at.name.text());
    }
    return "/" + String.join("/", names);
  }
}
