package dev.coffer.fuse.common;

import dev.coffer.fs.volume.Attributes;
import dev.coffer.fs.volume.Kind;

/** The bits of a mode that give a file's type. They are the same on every system. */
public final class FileModes {
  public static final int TYPE = 0170000;
  public static final int PIPE = 0010000;
  public static final int SOCKET = 0140000;

  private FileModes() {}

  public static int typeOf(Kind kind) {
    return switch (kind) {
      case FILE -> 0100000;
      case DIRECTORY -> 0040000;
      case LINK -> 0120000;
    };
  }

  /** Returns a whole {@code st_mode}. A {@link SpecialFileVolume} may have put the type there. */
  public static int of(Attributes attributes) {
    int mode = attributes.mode();
    return (mode & TYPE) != 0 ? mode : typeOf(attributes.kind()) | mode;
  }
}
