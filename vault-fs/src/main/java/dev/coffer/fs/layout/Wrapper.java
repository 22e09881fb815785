package dev.coffer.fs.layout;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.volume.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of a <em>wrapper</em>: the folder that stores a directory's entry, a link, or a file
 * with a long name. Its <em>payload</em> is {@code dir.c9r}, {@code symlink.c9r} or {@code
 * contents.c9r}.
 *
 * @param main the payload that counts, if there is one
 * @param copies conflict copies of payloads, which a sync client has put there
 * @param fullNames {@code name.c9s} and its conflict copies, the original first
 * @param isNotDownloaded whether a placeholder or an unfinished download stands for a payload
 */
public record Wrapper(
    @Nullable String main, List<String> copies, List<String> fullNames, boolean isNotDownloaded) {
  public static final List<Kind> PRECEDENCE = List.of(Kind.DIRECTORY, Kind.LINK, Kind.FILE);
  private static final List<String> PAYLOAD_NAMES =
      PRECEDENCE.stream().map(Entry::payloadName).toList();
  private static final Pattern PAYLOAD =
      Pattern.compile("(?s).*?(?<![a-z])(dir|symlink|contents)(?![a-z]).*\\.c9r.*");
  private static final Pattern FULL_NAME = Pattern.compile("(?s).*name.*\\.c9s.*");

  /** What nearly every wrapper holds. */
  private static final Wrapper OF_DIRECTORY =
      new Wrapper(Entry.payloadName(Kind.DIRECTORY), List.of(), List.of(), false);

  public static Wrapper read(Store store, String path, boolean isShortened) throws FsException {
    List<String> stored = store.list(path);
    if (stored.size() == 1 && stored.get(0).equals(OF_DIRECTORY.main)) {
      return OF_DIRECTORY;
    }
    List<String> names = stored.stream().filter(name -> !Listing.isLitter(name)).sorted().toList();
    String main =
        PRECEDENCE.stream()
            .filter(kind -> kind != Kind.FILE || isShortened)
            .map(Entry::payloadName)
            .filter(names::contains)
            .findFirst()
            .orElse(null);
    List<String> copies = new ArrayList<>();
    List<String> fullNames = new ArrayList<>();
    boolean isAwaited = false;
    for (String name : names) {
      if (name.equals(Entry.FULL_NAME_FILE)) {
        fullNames.add(0, name);
      } else if (SyncClientNames.markOf(name) != SyncClientNames.Mark.COPY) {
        isAwaited |= name.contains(".c9");
      } else if (kindOf(name) != null && !name.equals(main)) {
        copies.add(name);
      } else if (FULL_NAME.matcher(name).matches()) {
        fullNames.add(name);
      }
    }
    return new Wrapper(main, copies, fullNames, isAwaited);
  }

  /** Returns the kind of entry that a payload's name stands for, or null if it is no payload. */
  public static @Nullable Kind kindOf(String name) {
    Matcher found = PAYLOAD.matcher(name);
    if (!found.matches()) {
      return null;
    }
    return found.group(1).equals("dir")
        ? Kind.DIRECTORY
        : found.group(1).equals("symlink") ? Kind.LINK : Kind.FILE;
  }

  /** Removes a wrapper. If it holds an unknown file, that file stays and the call fails. */
  public static void remove(Store store, String path) throws FsException {
    for (String name : store.list(path)) {
      if (PAYLOAD_NAMES.contains(name) || isNameOrLitter(name)) {
        store.remove(path + "/" + name);
      }
    }
    store.remove(path);
  }

  /** Removes a wrapper that holds no more than its name, and tells whether it did. */
  public static boolean removeIfVacant(Store store, String path) throws FsException {
    Stat stat = store.statIfPresent(path);
    List<String> names = stat != null && stat.isFolder() ? store.list(path) : null;
    if (names == null || !names.stream().allMatch(Wrapper::isNameOrLitter)) {
      return false;
    }
    for (String name : names) {
      store.remove(path + "/" + name);
    }
    store.remove(path);
    return true;
  }

  private static boolean isNameOrLitter(String name) {
    return Listing.isLitter(name)
        || (FULL_NAME.matcher(name).matches()
            && SyncClientNames.markOf(name) == SyncClientNames.Mark.COPY);
  }
}
