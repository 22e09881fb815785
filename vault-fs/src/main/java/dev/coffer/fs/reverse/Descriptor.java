package dev.coffer.fs.reverse;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.util.function.LongSupplier;
import jnr.ffi.LastError;
import jnr.ffi.LibraryLoader;

/**
 * A Linux file descriptor that threads share. It is closed only once no call uses it, since the
 * kernel gives its number to the next file that is opened.
 */
final class Descriptor implements AutoCloseable {
  static final LinuxCalls C = LibraryLoader.create(LinuxCalls.class).failImmediately().load("c");

  private static final jnr.ffi.Runtime RUNTIME = jnr.ffi.Runtime.getRuntime(C);
  private static final int EINTR = 4;

  private final int number;
  private int calls;
  private boolean isClosed;

  interface Use<T> {
    T of(int number) throws FsException;
  }

  private Descriptor(int number) {
    this.number = number;
  }

  static Descriptor open(int directory, String name, int flags) throws FsException {
    return new Descriptor((int) checked(() -> C.openat(directory, name, flags)));
  }

  /** Makes a call, again if a signal interrupts it, and throws its errno. */
  static long checked(LongSupplier call) throws FsException {
    while (true) {
      long result = call.getAsLong();
      if (result >= 0) {
        return result;
      }
      int errno = LastError.getLastError(RUNTIME);
      if (errno != EINTR) {
        throw failure(errno);
      }
    }
  }

  private static FsException failure(int errno) {
    return switch (errno) {
      case 1, 13 -> new FsException(Errno.EACCES);
      case 2 -> new FsException(Errno.ENOENT);
      case 20 -> new FsException(Errno.ENOTDIR);
      case 22 -> new FsException(Errno.EINVAL);
      case 23, 24 -> new FsException(Errno.EMFILE);
      case 36 -> new FsException(Errno.ENAMETOOLONG);
      case 40 -> new FsException(Errno.ELOOP);
      default -> new FsException(Errno.EIO, C.strerror(errno) + " (in the plain folder)");
    };
  }

  <T> T use(Use<T> use) throws FsException {
    synchronized (this) {
      if (isClosed) {
        throw new FsException(Errno.EBADF);
      }
      calls++;
    }
    try {
      return use.of(number);
    } finally {
      synchronized (this) {
        calls--;
        closeIfDue();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (!isClosed) {
      isClosed = true;
      closeIfDue();
    }
  }

  /** Linux frees the number whatever it answers, and nothing was written that could be lost. */
  private void closeIfDue() {
    if (isClosed && calls == 0) {
      C.close(number);
    }
  }
}
