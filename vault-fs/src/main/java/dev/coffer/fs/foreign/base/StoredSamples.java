package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.FsException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds a few stored files, on which to recognise a format or to try a key. */
public final class StoredSamples {
  private static final int MAX_ENTRIES = 10_000;

  private StoredSamples() {}

  /** Returns up to {@code count} regular files. The search is bounded, and skips dot files. */
  public static List<StoredPath> find(StoredPath top, int count, long minSize) {
    List<StoredPath> found = new ArrayList<>();
    Deque<StoredPath> ahead = new ArrayDeque<>(List.of(top));
    int budget = MAX_ENTRIES;
    while (!ahead.isEmpty()) {
      try {
        for (StoredPath child : ahead.pop().list()) {
          if (found.size() == count || --budget < 0) {
            return found;
          } else if (!child.name().startsWith(".")) {
            Metadata stat = child.stat();
            if (stat.type() == Metadata.Type.DIRECTORY) {
              ahead.push(child);
            } else if (stat.type() == Metadata.Type.FILE && stat.size() >= minSize) {
              found.add(child);
            }
          }
        }
      } catch (FsException unreadable) {
        // Another directory will do.
      }
    }
    return found;
  }

  /** Returns the first bytes of each file that can be read. */
  public static List<byte[]> startsOf(List<StoredPath> files, int length) {
    List<byte[]> starts = new ArrayList<>();
    for (StoredPath file : files) {
      try {
        starts.add(file.readStart(length));
      } catch (FsException unreadable) {
        // Another file will do.
      }
    }
    return starts;
  }
}
