package dev.coffer.fs.vault;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.testing.Trees;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Records the changes below one folder, and works out what a crash at any of them may leave.
 *
 * <p>After a kill all earlier changes are there, and any first part of the last write. After a
 * power loss only synced ones are sure. Other writes are dropped, kept or torn, each on its own.
 * Other changes of entries are kept in any order, except that those of one folder keep theirs.
 */
final class Disk {
  private static final int SECTOR = 4096;

  /** The frequent calls that change nothing, and so need not wait for each other. */
  private static final Set<String> READS = Set.of("stat", "list", "read", "size");

  private final Path top;
  private final Map<Integer, byte[]> files = new HashMap<>();
  private final Map<Integer, Map<String, Integer>> folders = new HashMap<>();
  private final Map<Integer, Map<String, Integer>> current;
  private final IdentityHashMap<Object, Integer> open = new IdentityHashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private int inodes;

  /** Makes every hard link fail as on a full disk. */
  boolean hasNoRoomForLinks;

  private sealed interface Step {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Write(int file, int position, byte[] bytes) implements Step {}

  private record Truncate(int file, int size) implements Step {}

  private record Sync(int inode) implements Step {}

  /**
   * Creation has no source, and removal no target.
   *
   * @param swapped in an exchange, the inode that goes to the source's place
   */
  private record Move(int inode, Place from, Place to, Integer swapped) implements Step {
    Move(int inode, Place from, Place to) {
      this(inode, from, to, null);
    }

    Stream<Integer> folders() {
      return Stream.of(from, to).filter(Objects::nonNull).map(Place::folder);
    }
  }

  private record Place(int folder, String name) {}

  Disk(Path top) throws IOException {
    this.top = top;
    load(top);
    current = copy(folders);
  }

  private int load(Path path) throws IOException {
    int inode = inodes++;
    if (Files.isDirectory(path)) {
      folders.put(inode, new HashMap<>());
      for (String name : Trees.names(path)) {
        folders.get(inode).put(name, load(path.resolve(name)));
      }
    } else {
      files.put(inode, Files.readAllBytes(path));
    }
    return inode;
  }

  private static Map<Integer, Map<String, Integer>> copy(Map<Integer, Map<String, Integer>> tree) {
    Map<Integer, Map<String, Integer>> copy = new HashMap<>();
    tree.forEach((inode, entries) -> copy.put(inode, new TreeMap<>(entries)));
    return copy;
  }

  int steps() {
    return steps.size();
  }

  Store store(String folder) {
    Store real =
        new FolderStore(top.resolve(folder)) {
          @Override
          public void exchange(String one, String other) throws FsException {
            rename(one, "spare");
            rename(other, one);
            rename("spare", other);
          }
        };
    return recording(Store.class, real, folder);
  }

  private <T> T recording(Class<T> type, T real, String folder) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                READS.contains(method.getName())
                    ? call(real, method, arguments)
                    : callAndRecord(real, folder, method, arguments)));
  }

  private static Object call(Object real, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private synchronized Object callAndRecord(
      Object real, String folder, Method method, Object[] arguments) throws Throwable {
    if (hasNoRoomForLinks && method.getName().equals("link")) {
      throw new FsException(Errno.ENOSPC);
    }
    Object result = call(real, method, arguments);
    if (real instanceof StoreFile) {
      int file = open.get(real);
      switch (method.getName()) {
        case "write" ->
            steps.add(
                new Write(
                    file,
                    (int) (long) arguments[0],
                    Arrays.copyOf((byte[]) arguments[1], (int) arguments[2])));
        case "truncate" -> steps.add(new Truncate(file, (int) (long) arguments[0]));
        case "sync" -> steps.add(new Sync(file));
        default -> {}
      }
      return result;
    }
    Supplier<Place> at = () -> placeOf(folder + "/" + arguments[0]);
    switch (method.getName()) {
      case "create" -> {
        files.put(inodes, new byte[0]);
        move(new Move(inodes++, null, at.get()));
      }
      case "makeFolder" -> {
        folders.put(inodes, Map.of());
        current.put(inodes, new HashMap<>());
        move(new Move(inodes++, null, at.get()));
      }
      case "rename", "renameExclusive" ->
          move(new Move(inodeAt(at.get()), at.get(), placeOf(folder + "/" + arguments[1])));
      case "exchange" -> {
        Place other = placeOf(folder + "/" + arguments[1]);
        move(new Move(inodeAt(at.get()), at.get(), other, inodeAt(other)));
      }
      case "link" -> move(new Move(inodeAt(at.get()), null, placeOf(folder + "/" + arguments[1])));
      case "remove" -> move(new Move(inodeAt(at.get()), at.get(), null));
      case "sync" -> steps.add(new Sync(inodeAt(at.get())));
      default -> {}
    }
    if (result instanceof StoreFile file) {
      open.put(file, inodeAt(at.get()));
      return recording(StoreFile.class, file, folder);
    }
    return result;
  }

  private Place placeOf(String path) {
    Place place = null;
    for (String name : path.split("/", 0)) {
      place = new Place(place == null ? 0 : inodeAt(place), name);
    }
    return place;
  }

  private int inodeAt(Place place) {
    return current.get(place.folder).get(place.name);
  }

  private void move(Move move) {
    steps.add(move);
    apply(move, current);
  }

  private static void apply(Move move, Map<Integer, Map<String, Integer>> tree) {
    if (move.swapped != null) {
      tree.get(move.from.folder).put(move.from.name, move.swapped);
    } else if (move.from != null) {
      tree.get(move.from.folder).remove(move.from.name);
    }
    if (move.to != null) {
      tree.get(move.to.folder).put(move.to.name, move.inode);
    }
  }

  /** Returns the folder as it was before the first step. */
  DiskImage original() {
    return DiskImage.of(folders, files);
  }

  /** Returns the folder as it is after a crash during the step with this index. */
  DiskImage crash(int index, boolean losesPower, Random random) {
    Map<Integer, byte[]> content = new HashMap<>(files);
    Map<Integer, Map<String, Integer>> tree = copy(folders);
    BitSet sure = losesPower ? survivors(index, random) : BitSet.valueOf(new long[0]);
    sure.set(0, losesPower ? 0 : index);
    for (int i = 0; i < index; i++) {
      Step step = steps.get(i);
      if (step instanceof Move move && sure.get(i)) {
        apply(move, tree);
      } else if (step instanceof Truncate cut && (sure.get(i) || random.nextBoolean())) {
        content.compute(
            cut.file, (file, old) -> Arrays.copyOf(old, Math.min(old.length, cut.size)));
      } else if (step instanceof Write write) {
        int fate = sure.get(i) ? 0 : random.nextInt(3);
        write(
            content,
            write,
            write.bytes.length,
            sector -> fate == 0 || (fate == 1 && random.nextBoolean()));
      }
    }
    if (index < steps.size() && steps.get(index) instanceof Write write) {
      write(
          content,
          write,
          random.nextInt(write.bytes.length + 1),
          sector -> !losesPower || random.nextBoolean());
    }
    return DiskImage.of(tree, content);
  }

  private static void write(
      Map<Integer, byte[]> content, Write write, int length, Predicate<Integer> arrives) {
    byte[] old = content.get(write.file);
    byte[] now = Arrays.copyOf(old, Math.max(old.length, write.position + length));
    int size = old.length;
    for (int at = 0, end; at < length; at = end) {
      end = Math.min(length, at + SECTOR - (write.position + at) % SECTOR);
      if (arrives.test(at)) {
        System.arraycopy(write.bytes, at, now, write.position + at, end - at);
        size = Math.max(size, write.position + end);
      }
    }
    content.put(write.file, size == now.length ? now : Arrays.copyOf(now, size));
  }

  /** Returns the synced steps, some changes of entries by chance, and all that those depend on. */
  private BitSet survivors(int end, Random random) {
    BitSet kept = new BitSet();
    Set<Integer> needed = new HashSet<>();
    double luck = random.nextDouble() / 2;
    for (int i = end - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step instanceof Sync sync) {
        needed.add(sync.inode);
      } else if (step instanceof Write write) {
        kept.set(i, needed.contains(write.file));
      } else if (step instanceof Truncate cut) {
        kept.set(i, needed.contains(cut.file));
      } else if (step instanceof Move move
          && (move.folders().anyMatch(needed::contains) || random.nextDouble() < luck)) {
        kept.set(i);
        move.folders().forEach(needed::add);
        if (move.to == null && folders.containsKey(move.inode)) {
          needed.add(move.inode); // A folder is removed only once it is empty.
        }
      }
    }
    return kept;
  }
}
