package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Space;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fuse.common.HandleTable;
import java.time.DateTimeException;
import java.time.Instant;

/** Answers the requests for sizes, modes, owners, times and free space. */
record AttributeRequests(
    Volume volume, KernelNodes nodes, LinkCounts linkCounts, HandleTable<OpenedFile> files) {
  private static final int MODE = 1;
  private static final int UID = 1 << 1;
  private static final int GID = 1 << 2;
  private static final int SIZE = 1 << 3;
  private static final int ATIME = 1 << 4;
  private static final int MTIME = 1 << 5;
  private static final int HANDLE = 1 << 6;
  private static final int MTIME_NOW = 1 << 8;
  private static final int KILL_SUIDGID = 1 << 11;

  private static final int SET_USER_ID = 04000;
  private static final int SET_GROUP_ID = 02000;
  private static final int GROUP_EXECUTE = 010;
  private static final int BLOCK = 4096;

  void get(Request request, Reply reply) throws FsException {
    report(nodes.get(request.nodeId()), reply);
  }

  private void report(Node node, Reply reply) throws FsException {
    Attributes attributes = volume.attributes(node);
    reply.attributes(attributes);
    linkCounts.beforeReporting(node, attributes);
  }

  void set(Request request, Reply reply) throws FsException {
    Node node = nodes.get(request.nodeId());
    int wanted = request.nextInt();
    request.skip(4);
    long handle = request.nextLong();
    long size = request.nextLong();
    request.skip(8);
    long accessed = request.nextLong();
    long modified = request.nextLong();
    request.skip(8);
    int accessedNanos = request.nextInt();
    int modifiedNanos = request.nextInt();
    request.skip(4);
    int mode = request.nextInt();
    request.skip(4);
    int uid = request.nextInt();
    int gid = request.nextInt();

    if (has(wanted, KILL_SUIDGID)) {
      dropPrivileges(node);
    }
    if (has(wanted, UID | GID)) {
      volume.setOwner(
          node, has(wanted, UID) ? uid : Store.UNSET, has(wanted, GID) ? gid : Store.UNSET);
    }
    if (has(wanted, MODE)) {
      volume.setMode(node, mode & 07777);
    }
    if (has(wanted, SIZE)) {
      nodes.noteUse(node);
    }
    if (has(wanted, SIZE) && has(wanted, HANDLE)) {
      files.get(handle).handle().truncate(size);
    } else if (has(wanted, SIZE)) {
      try (Handle file = volume.open(node, size == 0 ? Access.TRUNCATE : Access.WRITE)) {
        file.truncate(size);
      }
    }
    // Truncating has already set the mtime, and unlike setting it needs no ownership.
    boolean setsModified = has(wanted, MTIME) && !(has(wanted, SIZE) && has(wanted, MTIME_NOW));
    if (has(wanted, ATIME) || setsModified) {
      volume.setTimes(
          node,
          new Times(
              has(wanted, ATIME) ? time(accessed, accessedNanos) : null,
              setsModified ? time(modified, modifiedNanos) : null,
              null));
    }
    reply.attributes(volume.attributes(node));
  }

  /** Clears the set-id bits, which is our job under {@code FUSE_HANDLE_KILLPRIV_V2}. */
  void dropPrivileges(Node node) throws FsException {
    int mode = volume.lastKnownMode(node);
    int kept = mode & ~SET_USER_ID & ~(has(mode, GROUP_EXECUTE) ? SET_GROUP_ID : 0);
    if (kept != mode && node.kind() == Kind.FILE) {
      volume.setMode(node, kept);
    }
  }

  /** Writes {@code fuse_kstatfs}. A count of 0 files stands for no limit. */
  void space(Reply reply) throws FsException {
    Space space = volume.space();
    reply.bytes.putLong(space.total() / BLOCK).putLong(space.free() / BLOCK);
    reply.bytes.putLong(space.usable() / BLOCK).putLong(0).putLong(0);
    reply.bytes.putInt(BLOCK).putInt(Name.MAX_NEW_BYTES).putInt(BLOCK);
    reply.zeros(28);
  }

  private static Instant time(long seconds, int nanos) throws FsException {
    try {
      return Instant.ofEpochSecond(seconds, nanos);
    } catch (DateTimeException e) {
      throw new FsException(Errno.EINVAL);
    }
  }

  private static boolean has(int bits, int any) {
    return (bits & any) != 0;
  }
}
