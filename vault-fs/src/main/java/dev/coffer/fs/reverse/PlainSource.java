package dev.coffer.fs.reverse;

import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The low-level calls that read a plain folder. A path is relative to the folder and separated by
 * {@code /}, and the empty path is the folder itself. No link is followed anywhere in a path: a
 * path through one fails with {@code ENOTDIR}. Thread-safe. No exception contains a name, in its
 * message or in a cause.
 */
interface PlainSource extends AutoCloseable {
  /** What an entry is. */
  enum Type {
    FILE,
    DIRECTORY,
    LINK,
    SPECIAL,
    /** Only in a listing: it takes a {@link PlainSource#stat} to tell. */
    UNKNOWN;

    /** Takes the type bits of a mode, shifted down, which is also how a listing has them. */
    static Type of(int bits) {
      return switch (bits) {
        case 0 -> UNKNOWN;
        case 4 -> DIRECTORY;
        case 8 -> FILE;
        case 10 -> LINK;
        default -> SPECIAL;
      };
    }
  }

  /**
   * An entry of a listing.
   *
   * @param isText if not, the name is not valid Unicode, and cannot be escaped either
   */
  record Listed(String name, Type type, boolean isText) {}

  /** An open regular file. */
  interface File extends AutoCloseable {
    /** Returns its state when it was opened. */
    PlainStat stat();

    /** Fills a direct buffer, or as much of it as the file has bytes for. */
    void read(long position, ByteBuffer into) throws FsException;

    @Override
    void close() throws FsException;
  }

  PlainStat stat(String path) throws FsException;

  List<Listed> list(String directory) throws FsException;

  /** Fails with {@code EILSEQ} if the target has no text, as for {@link Listed#isText}. */
  String readLink(String path) throws FsException;

  boolean isReadable(String path) throws FsException;

  /** Fails with {@code ESTALE} if anything but a regular file is there. */
  File open(String path) throws FsException;

  @Override
  void close() throws FsException;
}
