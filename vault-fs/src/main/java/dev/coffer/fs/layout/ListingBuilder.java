package dev.coffer.fs.layout;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.fs.layout.Listing.Item;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.FsConsumer;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.support.ParallelCalls;
import dev.coffer.fs.volume.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Sorts what one directory's folder holds into a {@link Listing}. It never writes. */
public final class ListingBuilder {
  private static final int MAX_FULL_NAME_LENGTH = 10240;

  private final Store store;
  private final Layout layout;
  private final SmallFiles smallFiles;
  private final Leases leases;
  private final String directoryId;
  private final String folder;
  private final boolean readsIds;
  private final FsConsumer<Item> visitor;

  private final Set<String> regular = ConcurrentHashMap.newKeySet();
  private final Queue<Item> irregular = new ConcurrentLinkedQueue<>();
  private final Queue<String> foreign = new ConcurrentLinkedQueue<>();
  private final Queue<String> arriving = new ConcurrentLinkedQueue<>();

  /** The regular directories' ids are read only if there is a copy to compare them with. */
  private final Queue<String> unreadPointers = new ConcurrentLinkedQueue<>();

  private final Set<String> directoryIds = new HashSet<>();
  private List<String> storedNames = List.of();

  /** What a look into a wrapper has found. */
  private record Opened(@Nullable Wrapper wrapper, @Nullable String directoryId) {}

  ListingBuilder(
      DirectoryReader reader,
      String directoryId,
      String folder,
      boolean readsIds,
      FsConsumer<Item> visitor) {
    this.store = reader.store();
    this.layout = reader.layout();
    this.smallFiles = reader.smallFiles();
    this.leases = reader.leases();
    this.directoryId = directoryId;
    this.folder = folder;
    this.readsIds = readsIds;
    this.visitor = visitor;
  }

  void examineOwnFolder() throws FsException {
    storedNames = store.list(folder);
    examineAll(folder, storedNames);
  }

  Listing finish(List<String> duplicateFolders) throws FsException {
    for (String duplicateFolder : duplicateFolders) {
      examineAll(duplicateFolder, store.list(duplicateFolder));
    }
    return build(duplicateFolders);
  }

  private void examineAll(String in, List<String> names) throws FsException {
    if (leases.isStorageSlow()) {
      ParallelCalls.forEachAtOnce(names, name -> examine(in, name));
    } else {
      ParallelCalls.forEach(names, name -> examine(in, name));
    }
  }

  private void examine(String in, String storedName) throws FsException {
    if (Listing.goesWithItsFolder(storedName)) {
      return;
    }
    String path = in + "/" + storedName;
    Stat stat = store.stat(path);
    try {
      boolean isOurKind = storedName.contains(".c9");
      if (stat == null || (isOurKind && understand(in, storedName, stat))) {
        return;
      } else if (isOurKind && SyncClientNames.markOf(storedName) != SyncClientNames.Mark.COPY) {
        arriving.add(ConflictNames.unnamed(path));
      } else {
        foreign.add(path);
      }
    } catch (FsException e) {
      // A wrapper that was removed meanwhile is simply not there.
      e.rethrowUnless(Errno.ENOENT, Errno.ENOTDIR);
    }
  }

  private boolean understand(String in, String storedName, Stat stat) throws FsException {
    boolean isShortened = storedName.contains(Layout.SHORT_SUFFIX);
    if (stat.type() == Stat.Type.OTHER || (isShortened && !stat.isFolder())) {
      return false;
    }
    String path = in + "/" + storedName;
    Opened opened = stat.isFolder() ? open(path, isShortened) : new Opened(null, null);
    Wrapper wrapper = opened.wrapper();
    String fullName = isShortened ? recordedName(path, requireNonNull(wrapper)) : storedName;
    String name = fullName == null ? null : layout.decrypt(directoryId, fullName);
    boolean isInPlace =
        fullName != null && in.equals(folder) && layout.storedName(fullName).equals(storedName);
    if (name != null && isInPlace) {
      regular.add(name);
      Entry entry = new Entry(in, requireNonNull(fullName), storedName);
      if (wrapper != null && Entry.payloadName(Kind.DIRECTORY).equals(wrapper.main())) {
        unreadPointers.add(entry.payload(Kind.DIRECTORY));
      }
      visitor.accept(new Item(name, name, entry, stat, wrapper, opened.directoryId()));
      addCopies(name, entry, stat, wrapper == null ? List.of() : wrapper.copies(), wrapper);
      return true;
    } else if (name == null && !isShortened) {
      fullName = unmarked(storedName);
      name = fullName == null ? null : layout.decrypt(directoryId, fullName);
    }
    // A long name whose record is lost or torn is still ours, and is shown without its name.
    if (name == null && (!isShortened || isInPlace)) {
      return false;
    }
    addIrregular(
        name, new Entry(in, requireNonNullElse(fullName, storedName), storedName), stat, wrapper);
    return true;
  }

  private Opened open(String path, boolean isShortened) throws FsException {
    if (!readsIds) {
      return new Opened(Wrapper.read(store, path, isShortened), null);
    }
    var wrapper = new AtomicReference<@Nullable Wrapper>();
    var id = new AtomicReference<@Nullable String>();
    ParallelCalls.together(
        List.of(
            () -> wrapper.set(Wrapper.read(store, path, isShortened)),
            () -> id.set(idIfReadable(path))));
    return new Opened(wrapper.get(), id.get());
  }

  private @Nullable String idIfReadable(String wrapper) {
    try {
      String pointer = wrapper + "/" + Entry.payloadName(Kind.DIRECTORY);
      return smallFiles.readText(pointer, Layout.MAX_ID_LENGTH);
    } catch (FsException e) {
      return null; // Whoever needs the id reads it again, and meets the error.
    }
  }

  private void addIrregular(@Nullable String name, Entry at, Stat stat, @Nullable Wrapper wrapper) {
    SyncClientNames.Mark mark = SyncClientNames.markOf(at.storedName());
    if (name != null && mark == SyncClientNames.Mark.UNFINISHED) {
      arriving.add(name);
    } else if (name != null && mark == SyncClientNames.Mark.STUB) {
      irregular.add(new Item(name, name, irregular(at, Entry.Form.STUB, null), stat, null));
    } else {
      List<String> payloads = new ArrayList<>(wrapper == null ? List.of() : wrapper.copies());
      if (wrapper != null && wrapper.main() != null) {
        payloads.add(wrapper.main());
      }
      if (payloads.isEmpty()) {
        irregular.add(new Item("", name, irregular(at, Entry.Form.COPY, null), stat, wrapper));
      }
      addCopies(name, at, stat, payloads, wrapper);
    }
  }

  private void addCopies(
      @Nullable String name,
      Entry at,
      Stat stat,
      List<String> payloads,
      @Nullable Wrapper wrapper) {
    for (String payload : payloads) {
      irregular.add(new Item("", name, irregular(at, Entry.Form.COPY, payload), stat, wrapper));
    }
  }

  private static Entry irregular(Entry at, Entry.Form form, @Nullable String inner) {
    return new Entry(at.folder(), at.fullName(), at.storedName(), form, inner);
  }

  /**
   * Reads a long name from {@code name.c9s} or its conflict copies. It prefers the first that
   * decrypts, and else takes the first that looks like an encrypted name.
   */
  private @Nullable String recordedName(String path, Wrapper wrapper) throws FsException {
    String first = null;
    for (String file : wrapper.fullNames()) {
      String text = smallFiles.readText(path + "/" + file, MAX_FULL_NAME_LENGTH);
      int suffix = text == null ? -1 : text.indexOf(Layout.FULL_SUFFIX);
      if (text != null && suffix >= 0) {
        String fullName = text.substring(0, suffix) + Layout.FULL_SUFFIX;
        if (wrapper.fullNames().size() == 1 || layout.decrypt(directoryId, fullName) != null) {
          return fullName;
        }
        first = requireNonNullElse(first, fullName);
      }
    }
    return first;
  }

  /** Returns the encrypted name inside a conflict copy's name, or null if there is none. */
  private @Nullable String unmarked(String storedName) {
    for (String candidate : SyncClientNames.candidates(storedName)) {
      if (layout.decrypt(directoryId, candidate + Layout.FULL_SUFFIX) != null) {
        return candidate + Layout.FULL_SUFFIX;
      }
    }
    // To make room for its mark, a client may cut a long name. Its start then finds the original.
    return storedName.length() < 200
        ? null
        : storedNames.stream()
            .filter(other -> other.regionMatches(0, storedName, 0, SyncClientNames.SHORTEST))
            .min(Comparator.comparing(String::length))
            .orElse(null);
  }

  private Listing build(List<String> duplicateFolders) throws FsException {
    Map<String, Item> named = new LinkedHashMap<>();
    List<Entry> duplicates = new ArrayList<>();
    for (Item item :
        irregular.stream().sorted(Comparator.comparing(ListingBuilder::placeOf)).toList()) {
      if (item.entry().form() == Entry.Form.STUB
          && !regular.contains(item.name())
          && !named.containsKey(item.name())) {
        named.put(item.name(), item);
      } else if (repeatsAnother(item)) {
        duplicates.add(item.entry());
      } else {
        String name = aliasOf(item, named.keySet());
        named.put(name, new Item(name, item.original(), item.entry(), item.stat(), item.wrapper()));
      }
    }
    for (Item item : named.values()) {
      visitor.accept(item);
    }
    List<String> awaited =
        arriving.stream()
            .filter(name -> !regular.contains(name) && !named.containsKey(name))
            .toList();
    return new Listing(
        named, duplicates, foreign.stream().sorted().toList(), awaited, duplicateFolders);
  }

  private static String placeOf(Item item) {
    return item.entry().payload(Kind.FILE);
  }

  private String aliasOf(Item item, Set<String> taken) {
    for (String place = placeOf(item); ; place += "/") {
      String original = item.original();
      String alias =
          original == null ? ConflictNames.unnamed(place) : ConflictNames.conflict(original, place);
      if (!regular.contains(alias) && !taken.contains(alias)) {
        return alias;
      }
    }
  }

  private boolean repeatsAnother(Item copy) throws FsException {
    String inner = copy.entry().inner();
    if (inner == null || Wrapper.kindOf(inner) != Kind.DIRECTORY) {
      return false;
    }
    for (String pointer; (pointer = unreadPointers.poll()) != null; ) {
      Optional.ofNullable(smallFiles.readText(pointer, Layout.MAX_ID_LENGTH))
          .ifPresent(directoryIds::add);
    }
    String id = smallFiles.readText(placeOf(copy), Layout.MAX_ID_LENGTH);
    return id != null && !directoryIds.add(id);
  }
}
