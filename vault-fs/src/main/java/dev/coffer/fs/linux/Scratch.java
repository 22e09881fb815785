package dev.coffer.fs.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jnr.ffi.Pointer;

/**
 * A thread's native memory for the arguments and results of system calls. The thread keeps it
 * reachable, so its addresses stay valid during a call.
 */
final class Scratch {
  static final int PATH_MAX = 4096;

  /** Large enough to read or write 256 KiB of chunks, with their overhead, in one call. */
  private static final int MAX_DATA = 288 * 1024;

  private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

  private static final byte[] ZEROS = new byte[PATH_MAX];

  /** Room for any struct or link target. */
  final Area result = new Area(PATH_MAX);

  private final Area path = new Area(PATH_MAX);
  private Area data = result;
  private boolean hasUsedData;

  static final class Area {
    final ByteBuffer bytes;
    final long address;
    final int size;

    private Area(int size) {
      this.size = size;
      bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
      address = Pointer.wrap(LinuxLibc.RUNTIME, bytes).address();
    }

    byte[] copy(int at, int length) {
      byte[] copy = new byte[length];
      bytes.get(at, copy);
      return copy;
    }

    private void wipe() {
      for (int at = 0; at < size; at += ZEROS.length) {
        bytes.put(at, ZEROS, 0, Math.min(ZEROS.length, size - at));
      }
    }
  }

  private Scratch() {}

  static Scratch ofThread() {
    return OF_THREAD.get();
  }

  /** Returns the address of {@code name} as a C string, which the next one overwrites. */
  long path(String name) throws FsException {
    return path(name.getBytes(UTF_8));
  }

  long path(byte[] name) throws FsException {
    return put(name, path);
  }

  /** As {@link #path}, for a call with two names and no result. */
  long secondPath(String name) throws FsException {
    return put(name.getBytes(UTF_8), result);
  }

  private static long put(byte[] encoded, Area area) throws FsException {
    if (encoded.length >= PATH_MAX) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    for (byte each : encoded) {
      if (each == 0) {
        throw new FsException(Errno.EINVAL);
      }
    }
    area.bytes.put(0, encoded).put(encoded.length, (byte) 0);
    return area.address;
  }

  /** Returns room for {@code wanted} bytes, or for as many as go in one call. */
  Area data(int wanted) {
    if (wanted > data.size && data.size < MAX_DATA) {
      data.wipe();
      data = new Area((int) Math.min(MAX_DATA, 2L * wanted));
    }
    hasUsedData = true;
    return data;
  }

  /** Overwrites what calls have left here. */
  void wipe() {
    path.wipe();
    result.wipe();
    if (hasUsedData) {
      data.wipe();
      hasUsedData = false;
    }
  }
}
