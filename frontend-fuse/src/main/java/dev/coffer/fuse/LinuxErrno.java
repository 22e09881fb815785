package dev.coffer.fuse;

import dev.coffer.fs.linux.ErrnoNumbers;
import dev.coffer.fs.store.Errno;

/** Linux's numbers for errors, as on x86, ARM, POWER and RISC-V. */
final class LinuxErrno {
  static final int ENOENT = 2;
  static final int EINTR = 4;
  static final int EIO = 5;
  static final int EAGAIN = 11;
  static final int ENODEV = 19;
  static final int ENOSYS = 38;
  static final int ECONNABORTED = 103;
  static final int ENOTCONN = 107;

  private LinuxErrno() {}

  static int of(Errno errno) {
    return ErrnoNumbers.of(errno);
  }

  /** Returns the errno of this thread's last call into {@link Libc}. */
  static int last() {
    return Libc.RUNTIME.getLastError();
  }

  static String describeLast() {
    return Libc.C.strerror(last());
  }
}
