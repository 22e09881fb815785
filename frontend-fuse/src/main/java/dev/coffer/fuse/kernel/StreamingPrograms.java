package dev.coffer.fuse.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Learns which programs stream large files, that is, read or write them in order and in large
 * pieces.
 *
 * <p>Such a program reads faster past the page cache. Any other would be several times slower
 * there, since each of its reads is then a request. The choice must be made when a file is opened,
 * so it goes by what the program has done on this drive before. A program that is not known yet
 * gets the cache, and so does one that has ever been seen not to stream.
 */
final class StreamingPrograms {
  /**
   * The smallest request that shows a streaming program. The kernel's first read ahead of a file is
   * this large only for a read of more than 16 KiB, where a request costs less than the cache does.
   */
  private static final int LARGE_REQUEST = 64 * 1024;

  /** The smallest read that is worth a request of its own. */
  private static final int LARGE_DIRECT_READ = 16 * 1024 + 1;

  /** A program that has moved this much in order is taken to stream. */
  private static final long STREAM_LENGTH = 1024 * 1024;

  private static final int MAX_PROGRAMS = 1024;

  private final Map<String, Boolean> streamsByName = new ConcurrentHashMap<>();

  /** Follows the reads or the writes through one opening of a file. */
  final class Observer {
    private final boolean isDirectReader;
    private final long fileSize;
    private long next;
    private boolean hasDecided;

    private Observer(boolean isDirectReader, long fileSize) {
      this.isDirectReader = isDirectReader;
      this.fileSize = fileSize;
    }

    /** Notes a request of the thread {@code pid}, which has asked for {@code size} bytes. */
    synchronized void note(int pid, long position, int size) {
      // A stream may end with a short read.
      if (hasDecided || position + size >= fileSize) {
        return;
      }
      int least = isDirectReader ? LARGE_DIRECT_READ : LARGE_REQUEST;
      if (position == next && size >= least) {
        next += size;
        if (next >= STREAM_LENGTH && !isDirectReader) {
          hasDecided = true;
          nameOf(pid).ifPresent(name -> remember(name, true));
        }
      } else {
        hasDecided = true;
        if (isDirectReader) {
          nameOf(pid).ifPresent(name -> remember(name, false));
        }
      }
    }
  }

  Observer observeReader(boolean isDirect, long fileSize) {
    return new Observer(isDirect, fileSize);
  }

  Observer observeWriter() {
    return new Observer(/* isDirectReader= */ false, Long.MAX_VALUE);
  }

  boolean includes(int pid) {
    return !streamsByName.isEmpty() && nameOf(pid).map(streamsByName::get).orElse(false);
  }

  private void remember(String name, boolean streams) {
    if (streamsByName.size() < MAX_PROGRAMS || streamsByName.containsKey(name)) {
      streamsByName.merge(name, streams, Boolean::logicalAnd);
    }
  }

  /** Returns nothing for a thread that has ended, or that this process may not see. */
  private static Optional<String> nameOf(int pid) {
    try {
      return Optional.of(
          Files.readString(Path.of("/proc", Integer.toString(pid), "comm"), ISO_8859_1));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
