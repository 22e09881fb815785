package dev.coffer.fs.namespace;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.fs.layout.Entry;
import dev.coffer.fs.layout.Listing;
import dev.coffer.fs.layout.RecordFolder;
import dev.coffer.fs.names.TopLevelName;
import dev.coffer.fs.node.DeferredSyncs;
import dev.coffer.fs.node.DirectoryNode;
import dev.coffer.fs.node.VaultNode.Location;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.support.ParallelCalls;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.volume.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Lists a name in the Unicode spelling that it was given in. Names are stored composed (NFC), as
 * Cryptomator needs them, and each name that was given otherwise has a record. Programs such as
 * rsync would take the composed spelling for another file, and delete it.
 *
 * <p>The caller holds the directory's lock. A lost record only makes its name show composed.
 */
public record Spellings(RecordFolder records, DeferredSyncs deferredSyncs) {
  public static final String FOLDER = TopLevelName.SPELLINGS.text();

  private static final String FIRST_LINE = "coffer spelling 1\n";
  private static final Pattern RECORD = Pattern.compile("\\p{XDigit}{16}");

  /**
   * The only ASCII characters that have a second spelling are K, the semicolon and the grave
   * accent.
   */
  private static final Pattern HAS_ONE_SPELLING = Pattern.compile("[\\p{ASCII}&&[^K;`]]*");

  private static String folderOf(DirectoryNode directory) {
    return FOLDER + "/" + StateFolder.digest(directory.folder);
  }

  private static String pathOf(DirectoryNode directory, Entry entry) {
    return folderOf(directory) + "/" + StateFolder.digest(entry.fullName());
  }

  /** Has the entry at {@code at} listed as {@code given} from now on. */
  void set(Location at, Name given) throws FsException {
    if (given.text().equals(at.spelling())
        || ByteNames.toBytes(given.text()).length > Name.MAX_NEW_BYTES) {
      remove(at);
    } else {
      deferredSyncs.deferRecords(
          at.parent(), records.write(pathOf(at.parent(), at.entry()), FIRST_LINE, given.text()));
    }
  }

  void remove(Location at) throws FsException {
    if (!HAS_ONE_SPELLING.matcher(at.spelling()).matches()
        && records.exists()
        && records.remove(pathOf(at.parent(), at.entry()))) {
      deferredSyncs.deferRecords(at.parent(), List.of(folderOf(at.parent())));
    }
  }

  /**
   * Removes what is left for a directory that is gone, such as records of files that others
   * deleted.
   */
  void removeAll(DirectoryNode directory) throws FsException {
    if (records.exists()) {
      String folder = folderOf(directory);
      for (String name : records.list(folder)) {
        if (RECORD.matcher(name).matches() || Listing.isLitter(name)) {
          records.remove(folder + "/" + name);
        }
      }
      records.remove(folder);
    }
  }

  /** Takes a directory's names as they are stored, and returns them as they were given. */
  List<Name> asGiven(DirectoryNode directory, List<Name> stored) throws FsException {
    List<String> found = records.exists() ? records.list(folderOf(directory)) : List.of();
    if (found.isEmpty()) {
      return stored;
    }
    Set<Name> taken = new HashSet<>(stored);
    Map<String, Name> byComposed = new ConcurrentHashMap<>();
    ParallelCalls.forEach(
        found.stream().filter(RECORD.asMatchPredicate()).toList(),
        record -> {
          String text = records.read(folderOf(directory) + "/" + record, FIRST_LINE);
          Name given = text == null ? null : Name.of(text);
          // Another program may have stored both spellings, as two files.
          if (given != null && !taken.contains(given)) {
            byComposed.put(given.composed(), given);
          }
        });
    List<Name> listed = new ArrayList<>();
    for (Name name : stored) {
      listed.add(requireNonNullElse(byComposed.remove(name.composed()), name));
    }
    return listed;
  }
}
