package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Kind;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.FileModes;
import dev.coffer.fuse.common.SpecialFileVolume;
import dev.coffer.fuse.mount.LinuxErrno;

/** Answers the requests that find, make, move and remove names. */
record EntryRequests(
    SpecialFileVolume volume, KernelNodes nodes, LinkCounts linkCounts, boolean hasOtherUsers) {
  private static final int RENAME_NOREPLACE = 1;
  private static final int RENAME_EXCHANGE = 2;

  /** The kernel takes a link's target in one page, with room left for a final zero. */
  private static final int MAX_TARGET_BYTES = 4095;

  /**
   * Long enough for a database that looks for its journal in every transaction, and shorter than a
   * command takes to put a file into the vault from outside.
   */
  private static final int MISSING_NAME_LEASE_NANOS = 20_000_000;

  void lookup(Request request, Reply reply) throws FsException {
    Name name = request.nextName();
    Node node = volume.lookup(nodes.get(request.nodeId()), name);
    if (node != null) {
      enter(reply, name, node);
    } else if (volume.cachesMetadata() && name.spellings().size() == 1) {
      reply.missingEntry(MISSING_NAME_LEASE_NANOS);
    } else {
      reply.fail(LinuxErrno.ENOENT);
    }
  }

  /**
   * Writes a node's entry into the reply, and counts the lookup. Nothing may fail after this, or
   * our count would differ from the kernel's.
   */
  Attributes enter(Reply reply, Name name, Node node) throws FsException {
    Attributes attributes = volume.attributes(node);
    // The kernel caches each Unicode spelling as a separate name, and would miss a change made
    // through another. So such names are not cached.
    long nameLease = name.spellings().size() == 1 ? node.nameLease() : 0;
    reply.entry(node.id(), nameLease, attributes);
    nodes.remember(node);
    linkCounts.beforeReporting(node, attributes);
    return attributes;
  }

  /** The kernel has already applied the caller's umask to {@code mode}. */
  Creation creation(Request request, int mode) {
    int permissions = mode & ~FileModes.TYPE;
    return hasOtherUsers
        ? new Creation(permissions, request.uid(), request.gid())
        : new Creation(permissions, Store.UNSET, Store.UNSET);
  }

  void makeNode(Request request, Reply reply) throws FsException {
    int mode = request.nextInt();
    request.skip(12);
    Name name = request.nextName();
    Node directory = nodes.get(request.nodeId());
    int type = mode & FileModes.TYPE;
    if (type != FileModes.typeOf(Kind.FILE)) {
      enter(reply, name, volume.makeSpecial(directory, name, type, creation(request, mode)));
      return;
    }
    Handle file = volume.create(directory, name, creation(request, mode));
    file.close();
    enter(reply, name, file.node());
  }

  void makeDirectory(Request request, Reply reply) throws FsException {
    Creation creation = creation(request, request.nextInt());
    request.skip(4);
    Name name = request.nextName();
    enter(reply, name, volume.makeDirectory(nodes.get(request.nodeId()), name, creation));
  }

  void makeLink(Request request, Reply reply) throws FsException {
    Name name = request.nextName();
    String target = request.nextLinkTarget();
    Creation creation = creation(request, 0777);
    enter(reply, name, volume.makeLink(nodes.get(request.nodeId()), name, target, creation));
  }

  void makeHardLink(Request request, Reply reply) throws FsException {
    Node file = nodes.get(request.nextLong());
    Name name = request.nextName();
    volume.makeHardLink(file, nodes.get(request.nodeId()), name);
    enter(reply, name, file);
  }

  void readLink(Request request, Reply reply) throws FsException {
    byte[] target = ByteNames.toBytes(volume.readLink(nodes.get(request.nodeId())));
    if (target.length > MAX_TARGET_BYTES) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    reply.bytes.put(target);
  }

  void unlink(Request request) throws FsException {
    Node directory = nodes.get(request.nodeId());
    Name name = request.nextName();
    linkCounts.whileRemoving(directory, name, () -> volume.unlink(directory, name));
  }

  void removeDirectory(Request request) throws FsException {
    volume.removeDirectory(nodes.get(request.nodeId()), request.nextName());
  }

  void rename(Request request) throws FsException {
    Node from = nodes.get(request.nodeId());
    Node to = nodes.get(request.nextLong());
    int flags = 0;
    if (request.opcode() == Opcode.RENAME2) {
      flags = request.nextInt();
      request.skip(4);
    }
    if (flags != 0 && flags != RENAME_NOREPLACE && flags != RENAME_EXCHANGE) {
      throw new FsException(Errno.EINVAL);
    }
    Name name = request.nextName();
    Name newName = request.nextName();
    if (flags == RENAME_EXCHANGE) {
      volume.exchange(from, name, to, newName);
      return;
    }
    keepOpenable(to, newName);
    boolean replaces = flags == 0;
    linkCounts.whileRemoving(to, newName, () -> volume.rename(from, name, to, newName, replaces));
  }

  /**
   * Keeps the file that a rename is about to replace openable. A reader may have looked it up, and
   * open it only after the rename. The kernel retries such an open once, which is not enough if
   * another program saves again and again.
   */
  private void keepOpenable(Node directory, Name name) throws FsException {
    Node replaced = volume.lookup(directory, name);
    try {
      if (replaced != null && replaced.kind() == Kind.FILE && volume.replacesOpenFiles()) {
        nodes.pin(volume.open(replaced, Volume.Access.READ));
      } else if (replaced != null && replaced.kind() == Kind.LINK) {
        volume.readLink(replaced); // A link remembers its target.
      }
    } catch (FsException e) {
      // What cannot be read may still be replaced.
    }
  }

  void forget(Request request) {
    nodes.forget(request.nodeId(), request.nextLong());
  }

  void forgetBatch(Request request) {
    int count = request.nextInt();
    request.skip(4);
    for (int i = 0; i < count; i++) {
      nodes.forget(request.nextLong(), request.nextLong());
    }
  }
}
