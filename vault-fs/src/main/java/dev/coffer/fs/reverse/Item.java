package dev.coffer.fs.reverse;

import dev.coffer.fs.volume.Kind;
import java.nio.ByteBuffer;

/** What a path of the view shows at one moment. */
sealed interface Item {
  /** Gives the mode, the owner and the times. */
  PlainStat stat();

  default Kind kind() {
    return this instanceof Made || this instanceof Encrypted ? Kind.FILE : Kind.DIRECTORY;
  }

  default long size() {
    return 0;
  }

  record Top(@Override PlainStat stat) implements Item {}

  /** The folder {@code d}. */
  record Data(@Override PlainStat stat) implements Item {}

  /** A folder between {@code d} and the content folders. */
  record Shelf(@Override PlainStat stat, String name) implements Item {}

  record ContentFolder(@Override PlainStat stat, Directory directory) implements Item {}

  /** The folder around a directory's id, a link's target, or a file with a long name. */
  record Wrapper(
      @Override PlainStat stat, Directory directory, PlainTree.Child child, boolean isShortened)
      implements Item {}

  /** A small file that is made whole when it is looked up. */
  record Made(@Override PlainStat stat, ByteBuffer content) implements Item {
    @Override
    public long size() {
      return content.remaining();
    }
  }

  /** A plain file, which is encrypted as it is read. */
  record Encrypted(@Override PlainStat stat, Directory directory, PlainTree.Child child)
      implements Item {
    @Override
    public long size() {
      return Mapping.GEOMETRY.storedSize(stat.size());
    }
  }
}
