package dev.coffer.fs.vault;

import static dev.coffer.fs.testing.Samples.CHUNK;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Named.named;

import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.nio.Exchanges;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.system.Os;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.WholeFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Named;

/** Every kind of change, on the tree that {@link CrashTest} starts from. */
final class Changes {
  static final String LONG = "n".repeat(200);
  static final byte[] OLD = Samples.bytes(3 * CHUNK + 100, 1);
  static final byte[] NEW = Samples.bytes(12 * CHUNK, 2);

  private Changes() {}

  /** Calls {@code synced} whenever all that it has done so far is promised to survive. */
  interface Change {
    void apply(Path root, Runnable synced) throws IOException;
  }

  interface Edit {
    void apply(FileChannel file, Runnable synced) throws IOException;
  }

  static List<Named<Change>> all() {
    List<Named<Change>> all = new ArrayList<>();
    for (String end : List.of("", LONG)) {
      String length = end.isEmpty() ? ", short" : ", long";
      String fresh = "new" + end;
      WholeFile whole =
          new WholeFile(
              (at, into) -> at > 0 ? -1 : into.put((byte) 1).position(),
              Creation.DEFAULT,
              Times.modifiedNow());
      all.add(named("create" + length, (root, synced) -> Files.write(root.resolve(fresh), NEW)));
      all.add(
          named(
              "import" + length,
              (root, synced) -> CofferFileSystem.createWhole(root.resolve(fresh), whole)));
      all.add(
          named("mkdir" + length, (root, synced) -> Files.createDirectory(root.resolve(fresh))));
      all.add(
          named(
              "link" + length,
              (root, synced) -> Files.createSymbolicLink(root.resolve(fresh), root)));
      for (String kind : List.of("file", "link", "empty")) {
        all.add(
            named(
                "delete " + kind + length,
                (root, synced) -> Files.delete(root.resolve(kind + end))));
      }
      for (String kind : List.of("file", "link", "full")) {
        all.add(named(kind + length + " to short", move(kind + end, "empty/new")));
        all.add(named(kind + length + " to long", move(kind + end, "new" + LONG)));
      }
      all.add(
          named(
              "file over file" + length, move("file", end.isEmpty() ? "file" + LONG : "full/in")));
      all.add(named("file over link" + length, move("file", "link" + end)));
      all.add(named("link over file" + length, move("link", "file" + end)));
      all.add(named("folder over folder" + length, move("full", "empty" + end)));
      all.add(
          named(
              "append" + length,
              edit("file" + end, (file, synced) -> put(file, OLD.length, 10 * CHUNK))));
    }
    all.add(
        named(
            "append within the last chunk",
            edit("file", (file, synced) -> put(file, OLD.length, 50))));
    if (!Os.WINDOWS.isCurrent()) {
      all.add(named("move by hard link, short", moveByLink("empty/new")));
      all.add(named("move by hard link, long", moveByLink("empty/new" + LONG)));
    }
    all.add(named("overwrite", edit("file", (file, synced) -> put(file, 5, 2 * CHUNK))));
    all.add(named("write past the end", edit("file", (file, synced) -> put(file, 6 * CHUNK, 9))));
    all.add(named("cut within a chunk", edit("file", (file, synced) -> file.truncate(CHUNK + 5))));
    all.add(named("cut between chunks", edit("file", (file, synced) -> file.truncate(CHUNK))));
    all.add(named("rewrite", Changes::rewrite));
    all.add(named("log with syncs", edit("file", Changes::log)));
    all.add(named("overwrite, cut, sync and grow", edit("file", Changes::regrow)));
    all.add(named("overwrite and rename", Changes::overwriteAndRename));
    all.add(named("save by rename", Changes::saveByRename));
    all.add(named("synced file in a new folder", Changes::syncInNewFolder));
    all.add(named("move out and remove the folder", Changes::moveOutAndRemove));
    return all;
  }

  /** Only a vault with one store can make these. */
  static List<Named<Change>> exchanges() {
    Change save =
        (root, synced) -> {
          Files.write(root.resolve("new draft"), NEW);
          Exchanges.exchange(root.resolve("new draft"), root.resolve("file" + LONG));
          Files.delete(root.resolve("new draft"));
        };
    return List.of(
        named("two files", exchange("file", "full/in")),
        named("a file and a link", exchange("file", "link")),
        named("two folders, one with a long name", exchange("full", "empty" + LONG)),
        named("save by exchange", save));
  }

  private static Change exchange(String one, String other) {
    return (root, synced) -> Exchanges.exchange(root.resolve(one), root.resolve(other));
  }

  private static Change move(String from, String to) {
    return (root, synced) -> Files.move(root.resolve(from), root.resolve(to), ATOMIC_MOVE);
  }

  /** As maildir delivery moves a file. */
  private static Change moveByLink(String to) {
    return (root, synced) -> {
      Path link = Files.createLink(root.resolve(to), root.resolve("file"));
      try (FileChannel folder = FileChannel.open(link.getParent())) {
        folder.force(true);
      }
      synced.run();
      Files.delete(root.resolve("file"));
    };
  }

  private static Change edit(String name, Edit edit) {
    return (root, synced) -> {
      try (FileChannel file = FileChannel.open(root.resolve(name), WRITE)) {
        edit.apply(file, synced);
      }
    };
  }

  /** A place always gets the same new bytes, so any mixture of old and new can be judged. */
  private static void put(FileChannel file, int position, int length) throws IOException {
    file.write(ByteBuffer.wrap(NEW, position, Math.min(length, NEW.length - position)), position);
  }

  private static void log(FileChannel file, Runnable synced) throws IOException {
    for (int length : new int[] {10, CHUNK, 7}) {
      put(file, (int) file.size(), length);
      file.force(true);
      synced.run();
    }
  }

  private static void regrow(FileChannel file, Runnable synced) throws IOException {
    put(file, 2 * CHUNK, 5);
    file.force(true);
    synced.run();
    file.truncate(CHUNK).force(true);
    synced.run();
    put(file, CHUNK, 3 * CHUNK);
  }

  private static void overwriteAndRename(Path root, Runnable synced) throws IOException {
    edit("file", (file, unused) -> put(file, 5, CHUNK)).apply(root, synced);
    Files.move(root.resolve("file"), root.resolve("renamed"));
  }

  /** Closing is enough, since the old version is gone. */
  private static void rewrite(Path root, Runnable synced) throws IOException {
    Files.write(root.resolve("file"), NEW);
    synced.run();
  }

  private static void saveByRename(Path root, Runnable synced) throws IOException {
    Files.move(Files.write(root.resolve("new draft"), NEW), root.resolve("file"), ATOMIC_MOVE);
  }

  private static void syncInNewFolder(Path root, Runnable synced) throws IOException {
    Path folder = Files.createDirectories(root.resolve("new/" + LONG));
    try (FileChannel file = FileChannel.open(folder.resolve(LONG), CREATE_NEW, WRITE)) {
      put(file, 0, CHUNK + 1);
      file.force(true);
      synced.run();
    }
  }

  private static void moveOutAndRemove(Path root, Runnable synced) throws IOException {
    Files.move(root.resolve("full/in"), root.resolve("empty/in"));
    Files.delete(root.resolve("full"));
  }
}
