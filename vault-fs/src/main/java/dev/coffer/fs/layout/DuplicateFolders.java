package dev.coffer.fs.layout;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Cleanup;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.ParallelCalls;
import dev.coffer.fs.support.StoredFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the duplicates that a sync client has made of a content folder, or of a folder above it.
 */
public final class DuplicateFolders {
  private static final Predicate<String> IS_DATA_FOLDER_COPY =
      Pattern.compile("(?s)d[ ._(-].*").asMatchPredicate();

  private final Store store;
  private final Leases leases;
  private final Map<String, Known> upperFolders = new ConcurrentHashMap<>();

  private record Known(List<String> oddNames, long expiry) {}

  public DuplicateFolders(Store store, Leases leases) {
    this.store = store;
    this.leases = leases;
  }

  /** As {@link #of}, and runs another step too. On slow storage, both run at the same time. */
  public List<String> findWhile(String contentFolder, Cleanup.Step other) throws FsException {
    List<String> found = new ArrayList<>();
    Cleanup.Step search = () -> found.addAll(of(contentFolder));
    if (leases.isStorageSlow()) {
      ParallelCalls.together(List.of(search, other));
    } else {
      search.run();
      other.run();
    }
    return found;
  }

  public List<String> of(String contentFolder) throws FsException {
    String prefix = contentFolder.substring(2, 4);
    String leaf = contentFolder.substring(5);
    String usualPrefixFolder = StoredFiles.parentOf(contentFolder);
    List<String> siblings = listAlongWithUpperFolders(usualPrefixFolder);
    List<String> duplicateFolders = new ArrayList<>();
    for (String data : dataFolders()) {
      for (String prefixFolder : variants(data, prefix, oddPrefixes(data))) {
        List<String> names = prefixFolder.equals(usualPrefixFolder) ? siblings : list(prefixFolder);
        for (String folder : variants(prefixFolder, leaf, names)) {
          Stat stat = folder.equals(contentFolder) ? null : store.statIfPresent(folder);
          if (stat != null && stat.isFolder() && ContentFolders.isInsideVault(store, folder)) {
            duplicateFolders.add(folder);
          }
        }
      }
    }
    return duplicateFolders;
  }

  /** On slow storage, it lists the two folders above at the same time, unless they are cached. */
  private List<String> listAlongWithUpperFolders(String prefixFolder) throws FsException {
    if (!leases.isStorageSlow() || !leases.areGiven()) {
      return list(prefixFolder);
    }
    List<String> names = new ArrayList<>();
    ParallelCalls.together(
        List.of(
            () -> names.addAll(list(prefixFolder)),
            () -> odd("", IS_DATA_FOLDER_COPY),
            () -> oddPrefixes(Layout.DATA_FOLDER)));
    return names;
  }

  /** Drops what is cached. */
  void forget() {
    upperFolders.clear();
  }

  /** Returns {@code d} and its duplicates. */
  public List<String> dataFolders() throws FsException {
    List<String> folders = new ArrayList<>(List.of(Layout.DATA_FOLDER));
    for (String name : odd("", IS_DATA_FOLDER_COPY)) {
      if (StoredFiles.isFolder(store, name)) {
        folders.add(name);
      }
    }
    return folders;
  }

  private static List<String> variants(String parent, String name, List<String> siblings) {
    List<String> variants = new ArrayList<>();
    variants.add(parent + "/" + name);
    for (String other : siblings) {
      if (other.length() > name.length() && other.startsWith(name)) {
        variants.add(parent + "/" + other);
      }
    }
    variants.sort(null); // The name itself stays first, since the others begin with it.
    return variants;
  }

  private List<String> oddPrefixes(String dataFolder) throws FsException {
    return odd(dataFolder, name -> name.length() > 2);
  }

  private List<String> odd(String folder, Predicate<String> isOdd) throws FsException {
    Known known = upperFolders.get(folder);
    if (known == null || !leases.holds(known.expiry)) {
      known = new Known(list(folder).stream().filter(isOdd).sorted().toList(), leases.newExpiry());
      upperFolders.put(folder, known);
    }
    return known.oddNames;
  }

  private List<String> list(String folder) throws FsException {
    try {
      return store.list(folder);
    } catch (FsException e) {
      e.rethrowUnless(Errno.ENOENT, Errno.ENOTDIR, Errno.EACCES);
      return List.of();
    }
  }
}
