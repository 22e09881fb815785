package dev.coffer.fs.reverse;

import java.nio.ByteBuffer;
import jnr.ffi.annotations.Encoding;
import jnr.ffi.annotations.Out;

/** The calls that Java lacks. It is public only because jnr-ffi has to implement it. */
@Encoding("UTF-8")
public interface LinuxCalls {
  int openat(int directory, String name, int flags);

  int close(int descriptor);

  int statx(int directory, String name, int flags, int mask, @Out byte[] result);

  int faccessat(int directory, String name, int mode, int flags);

  long readlinkat(int directory, String name, @Out byte[] target, long room);

  long getdents64(int directory, @Out byte[] entries, long room);

  long pread(int descriptor, @Out ByteBuffer into, long length, long position);

  String strerror(int errno);
}
