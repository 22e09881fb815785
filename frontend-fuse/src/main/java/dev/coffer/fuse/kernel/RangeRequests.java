package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fuse.common.FallocateModes;
import dev.coffer.fuse.common.HandleTable;
import java.nio.ByteBuffer;

/** Answers the requests that reserve, zero and copy parts of open files. */
record RangeRequests(HandleTable<OpenedFile> files) {
  /**
   * The most that one request copies. An interrupt does not stop a copy, and programs call again
   * after a short one.
   */
  private static final long MAX_COPY = 64L << 20;

  private static final int COPY_BLOCK = 256 * 1024;

  void allocate(Request request) throws FsException {
    Handle file = files.get(request.nextLong()).handle();
    long position = request.nextLong();
    long length = request.nextLong();
    FallocateModes.apply(file, request.nextInt(), position, length);
  }

  /**
   * Decrypts and encrypts again, since each file has its own key. It saves only the round trips
   * through the kernel.
   */
  void copy(Request request, Reply reply) throws FsException {
    Handle source = files.get(request.nextLong()).handle();
    long from = request.nextLong();
    request.skip(8);
    Handle target = files.get(request.nextLong()).handle();
    long to = request.nextLong();
    long length = Math.min(MAX_COPY, request.nextLong() & Long.MAX_VALUE);
    ByteBuffer block = reply.bytes.slice();
    int copied = 0;
    try {
      while (copied < length) {
        block.clear().limit((int) Math.min(COPY_BLOCK, length - copied));
        int count = source.read(from + copied, block);
        if (count == 0) {
          break;
        }
        target.write(to + copied, block.flip());
        copied += count;
      }
    } catch (FsException e) {
      // After a short copy, the program's next call starts at the failed block and gets the error.
      if (copied == 0) {
        throw e;
      }
    }
    reply.bytes.putInt(copied).putInt(0);
  }
}
