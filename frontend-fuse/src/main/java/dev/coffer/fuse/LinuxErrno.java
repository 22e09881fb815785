package dev.coffer.fuse;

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
    return switch (errno) {
      case EPERM -> 1;
      case ENOENT -> ENOENT;
      case EIO -> EIO;
      case EBADF -> 9;
      case EACCES -> 13;
      case EBUSY -> 16;
      case EEXIST -> 17;
      case ENOTDIR -> 20;
      case EISDIR -> 21;
      case EINVAL -> 22;
      case EMFILE -> 24;
      case EFBIG -> 27;
      case ENOSPC -> 28;
      case EROFS -> 30;
      case EMLINK -> 31;
      case ENAMETOOLONG -> 36;
      case ENOTEMPTY -> 39;
      case ELOOP -> 40;
      case EILSEQ -> 84;
      case ENOTSUP -> 95;
      case ESTALE -> 116;
      case EDQUOT -> 122;
      case E2BIG -> 7;
      case ERANGE -> 34;
      case ENOATTR -> 61;
    };
  }

  /** Returns the errno of this thread's last call into {@link Libc}. */
  static int last() {
    return Libc.RUNTIME.getLastError();
  }

  static String describeLast() {
    return Libc.C.strerror(last());
  }
}
