package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.volume.Volume.Access;
import dev.coffer.fuse.common.HandleTable;
import dev.coffer.fuse.mount.NativeBuffer;
import java.util.function.Consumer;

/** Answers the requests that open files, and decides how each opening uses the page cache. */
final class OpenRequests {
  private static final int O_ACCMODE = 03;
  private static final int O_WRONLY = 01;
  private static final int O_EXCL = 0200;
  private static final int O_TRUNC = 01000;
  private static final int OPEN_KILL_SUIDGID = 1;
  private static final int FOPEN_DIRECT_IO = 1;
  private static final int FOPEN_KEEP_CACHE = 1 << 1;
  private static final int FOPEN_NOFLUSH = 1 << 5;

  /** A file up to this size goes to the kernel with its first open, which saves the READ. */
  private static final int SMALL_FILE = 128 * 1024;

  /** A file from this size on is read past the cache by a program that streams. */
  private static final long LARGE_FILE = 8 * 1024 * 1024;

  private final Volume volume;
  private final KernelNodes nodes;
  private final HandleTable<OpenedFile> files;
  private final EntryRequests entries;
  private final AttributeRequests attributes;
  private final PageCache pages;
  private final Consumer<NativeBuffer> notifier;
  private final StreamingPrograms streamers = new StreamingPrograms();

  OpenRequests(
      Volume volume,
      KernelNodes nodes,
      HandleTable<OpenedFile> files,
      EntryRequests entries,
      AttributeRequests attributes,
      PageCache pages,
      Consumer<NativeBuffer> notifier) {
    this.pages = pages;
    this.notifier = notifier;
    this.volume = volume;
    this.nodes = nodes;
    this.files = files;
    this.entries = entries;
    this.attributes = attributes;
  }

  void create(Request request, Reply reply) throws FsException {
    int flags = request.nextInt();
    int mode = request.nextInt();
    request.skip(8);
    Name name = request.nextName();
    Handle handle;
    try {
      handle = volume.create(nodes.get(request.nodeId()), name, entries.creation(request, mode));
    } catch (FsException e) {
      // Another computer created the file since the lookup. On ESTALE the kernel looks it up again,
      // and opens it.
      throw e.errno() == Errno.EEXIST && (flags & O_EXCL) == 0 ? new FsException(Errno.ESTALE) : e;
    }
    try {
      entries.enter(reply, name, handle.node());
    } catch (FsException e) {
      handle.release();
      throw e;
    }
    nodes.noteUse(handle.node());
    reply.opened(addWriter(handle, flags), pages.isBypassed(flags, true) ? FOPEN_DIRECT_IO : 0);
  }

  void open(Request request, Reply reply) throws FsException {
    int flags = request.nextInt();
    boolean dropsPrivileges = (request.nextInt() & OPEN_KILL_SUIDGID) != 0;
    Node file = nodes.get(request.nodeId());
    if (dropsPrivileges) {
      attributes.dropPrivileges(file);
    }
    if ((flags & (O_TRUNC | O_ACCMODE)) == 0) {
      openToRead(request, reply, file, flags);
      return;
    }
    boolean truncates = (flags & O_TRUNC) != 0;
    nodes.noteUse(file);
    Handle handle = volume.open(file, truncates ? Access.TRUNCATE : Access.WRITE);
    int hints = cacheHint(file) | (pages.isBypassed(flags, truncates) ? FOPEN_DIRECT_IO : 0);
    reply.opened(addWriter(handle, flags), hints);
  }

  private long addWriter(Handle handle, int flags) {
    boolean onlyWrites = (flags & O_ACCMODE) == O_WRONLY;
    return files.add(
        new OpenedFile(
            FileRequests.syncingIfAsked(handle, flags),
            onlyWrites ? streamers.observeWriter() : null));
  }

  private void openToRead(Request request, Reply reply, Node file, int flags) throws FsException {
    Handle handle = volume.open(file, Access.READ);
    try {
      // A reader cannot have a write error to report at close, so the FLUSH request is skipped.
      int hints = FOPEN_NOFLUSH | cacheHint(file);
      long size = handle.size();
      boolean isDirect = pages.isBypassed(flags, false);
      if (isDirect || !volume.cachesMetadata() || (size > SMALL_FILE && size < LARGE_FILE)) {
        nodes.noteUse(file);
      } else if (size <= SMALL_FILE) {
        hints |= nodes.ifFirstUse(file, () -> sendContent(handle, reply)) ? FOPEN_KEEP_CACHE : 0;
      } else {
        // A file that is read again is worth caching.
        isDirect =
            nodes.ifFirstUse(
                file, () -> pages.mayBypassToRead(flags) && streamers.includes(request.pid()));
      }
      var observer = size > SMALL_FILE ? streamers.observeReader(isDirect, size) : null;
      reply.begin(request.unique());
      reply.opened(
          files.add(new OpenedFile(handle, observer)), hints | (isDirect ? FOPEN_DIRECT_IO : 0));
    } catch (FsException e) {
      handle.release();
      throw e;
    }
  }

  /**
   * With caching off, another host may have written without changing the storage's coarse
   * timestamps, so the kernel drops its pages at each open.
   */
  private int cacheHint(Node file) throws FsException {
    return nodes.isCacheCurrent(file) && file.nameLease() > 0 ? FOPEN_KEEP_CACHE : 0;
  }

  /**
   * Puts a whole file into the kernel's cache, and tells whether it has. That is safe only at a
   * file's first use: later it could undo a write, or wait for a page that a reader has locked.
   */
  private boolean sendContent(Handle handle, Reply buffer) {
    try {
      buffer.beginContentNotice(handle.node().id(), SMALL_FILE);
      if (handle.read(0, buffer.bytes) == 0) {
        return false;
      }
    } catch (FsException e) {
      return false; // The program meets the error when it reads.
    }
    buffer.endContentNotice();
    notifier.accept(buffer.buffer);
    return true;
  }
}
