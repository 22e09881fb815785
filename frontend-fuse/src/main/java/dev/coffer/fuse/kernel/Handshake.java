package dev.coffer.fuse.kernel;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fuse.mount.Libc;

/** Answers the kernel's first request, which negotiates the protocol's version and features. */
final class Handshake {
  private static final int MAJOR = 7;
  private static final int MINOR = 35;

  /** Linux 3.15, whose structs have the sizes that we write. */
  private static final int OLDEST_MINOR = 23;

  private static final int ASYNC_READ = 1;
  private static final int ATOMIC_O_TRUNC = 1 << 3;
  private static final int BIG_WRITES = 1 << 5;
  private static final int DO_READDIRPLUS = 1 << 13;
  private static final int ASYNC_DIO = 1 << 15;
  private static final int PARALLEL_DIROPS = 1 << 18;
  private static final int MAX_PAGES = 1 << 22;
  private static final int HANDLE_KILLPRIV_V2 = 1 << 28;

  /** Says that a second word of features follows. */
  private static final int INIT_EXT = 1 << 30;

  /** In the second word. */
  private static final int DIRECT_IO_ALLOW_MMAP = 1 << 4;

  /**
   * The features that Coffer accepts. Write-back caching is left out: the kernel would hold data
   * that neither locking the vault nor a conflict check can see. File locks are left out too, so
   * the kernel manages them itself.
   */
  private static final int FEATURES =
      ASYNC_READ
          | ATOMIC_O_TRUNC
          | BIG_WRITES
          | DO_READDIRPLUS
          | ASYNC_DIO
          | PARALLEL_DIROPS
          | MAX_PAGES
          | HANDLE_KILLPRIV_V2
          | INIT_EXT;

  private static final short MAX_BACKGROUND = 32;
  private static final short CONGESTION_THRESHOLD = 24;
  private static final int TIME_GRANULARITY_NANOS = 1;

  private Handshake() {}

  static void answer(Request request, Reply reply, PageCache pages) throws FsException {
    int major = request.nextInt();
    int minor = request.nextInt();
    int maxReadAhead = request.nextInt();
    int offered = request.nextInt();
    if (major != MAJOR || minor < OLDEST_MINOR) {
      throw new FsException(Errno.ENOTSUP);
    }
    int offeredToo = (offered & INIT_EXT) != 0 ? request.nextInt() : 0;
    boolean mapsDirectFiles = pages.acceptsMappings((offeredToo & DIRECT_IO_ALLOW_MMAP) != 0);
    reply.bytes.putInt(MAJOR).putInt(MINOR).putInt(maxReadAhead).putInt(offered & FEATURES);
    reply.bytes.putShort(MAX_BACKGROUND).putShort(CONGESTION_THRESHOLD);
    reply.bytes.putInt(Request.MAX_DATA).putInt(TIME_GRANULARITY_NANOS);
    reply.bytes.putShort((short) (Request.MAX_DATA / Libc.C.getpagesize()));
    reply.zeros(2);
    reply.bytes.putInt(mapsDirectFiles ? DIRECT_IO_ALLOW_MMAP : 0);
    reply.zeros(28);
  }
}
