package dev.coffer.fuse.jnr.ffi;

import jnr.ffi.Pointer;
import ru.serce.jnrfuse.struct.FuseFileInfo;

/** Reads and fills a {@code fuse_file_info}, which describes one opening of a file. */
public final class FileInfo {
  private static final Field FLAGS = Field.of(info -> FuseFileInfo.of(info).flags);
  private static final Field HANDLE = Field.of(info -> FuseFileInfo.of(info).fh);

  /** The word of bit fields, which jnr-fuse misplaces. */
  private static final Field BITS = new Field(HANDLE.offset() - Integer.BYTES, Integer.BYTES);

  private static final int DIRECT_IO = 1;

  private FileInfo() {}

  /** Returns the flags that were given to {@code open}. */
  public static int flags(Pointer info) {
    return (int) FLAGS.get(info);
  }

  public static long handle(Pointer info) {
    return HANDLE.get(info);
  }

  public static void setHandle(Pointer info, long number) {
    HANDLE.set(info, number);
  }

  /** Makes this opening bypass the page cache. */
  public static void setDirectIo(Pointer info) {
    BITS.set(info, BITS.get(info) | DIRECT_IO);
  }
}
