package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fuse.common.HandleTable;
import dev.coffer.fuse.common.SynchronousHandle;

/** Answers the requests that read, write and close open files. */
record FileRequests(HandleTable<OpenedFile> files, AttributeRequests attributes) {
  private static final int WRITE_KILL_SUIDGID = 1 << 2;

  static Handle syncingIfAsked(Handle handle, int flags) {
    return SynchronousHandle.wrapIf((flags & SynchronousHandle.LINUX_FLAGS) != 0, handle);
  }

  /** The kernel takes a short read for the file's end, so a read is whole or fails. */
  void read(Request request, Reply reply) throws FsException {
    OpenedFile file = files.get(request.nextLong());
    long position = request.nextLong();
    int size = request.nextInt();
    reply.limit(size);
    file.note(request, position, size);
    file.handle().read(position, reply.bytes);
  }

  void write(Request request, Reply reply) throws FsException {
    OpenedFile file = files.get(request.nextLong());
    Handle handle = file.handle();
    long position = request.nextLong();
    int size = request.nextInt();
    file.note(request, position, size);
    if ((request.nextInt() & WRITE_KILL_SUIDGID) != 0) {
      attributes.dropPrivileges(handle.node());
    }
    request.skip(8);
    // These are the descriptor's flags, with O_DSYNC added if this one write has RWF_DSYNC.
    int flags = request.nextInt();
    request.skip(4);
    syncingIfAsked(handle, flags).write(position, request.nextBytes(size));
    reply.bytes.putInt(size).putInt(0);
  }

  /** Handles a program's {@code close}, which is the last chance to report a write error to it. */
  void flush(Request request) throws FsException {
    files.get(request.nextLong()).handle().flush();
  }

  void sync(Request request) throws FsException {
    files.get(request.nextLong()).handle().sync();
  }

  void release(Request request) throws FsException {
    files.remove(request.nextLong()).handle().release();
  }
}
