package dev.coffer.fs.vault;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.coffer.fs.layers.Seal;
import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.store.StorageErrors;
import dev.coffer.fs.store.Store;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This machine's journals of one vault. Each belongs to one process, which holds a lock on a file
 * beside it. The system drops that lock however the process ends.
 */
final class JournalFolder {
  static final String KEPT = "kept";

  private static final String SUFFIX = ".journal";
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /**
   * Closing any descriptor of a file drops a process's lock on it, so these are never opened twice.
   */
  private static final Set<Path> CLAIMED_HERE = ConcurrentHashMap.newKeySet();

  final Store store;
  final Path folder;
  final String location;

  private final String prefix;

  /** Null unless the journal must not hold whole ciphertext. */
  final @Nullable Seal veil;

  /** Where the bytes go that recovery replaces. */
  final Keeper keeper;

  /**
   * @param title names the folder for people
   */
  record Keeper(Store store, String folder, String title) {}

  /**
   * @param location tells the vault from its copies
   */
  JournalFolder(Path folder, Store store, String location) {
    this(folder, store, location, null, new Keeper(store, KEPT, folder.resolve(KEPT).toString()));
  }

  private JournalFolder(
      Path folder, Store store, String location, @Nullable Seal veil, Keeper keeper) {
    this.veil = veil;
    this.keeper = keeper;
    this.folder = folder;
    this.store = store;
    this.location = location;
    this.prefix = StateFolder.digest(location) + "-";
  }

  static JournalFolder in(Path state, Path vault) throws IOException {
    Path folder = state.resolve("journals").resolve(StateFolder.machine());
    boolean isNative = vault.getFileSystem().equals(FileSystems.getDefault());
    return new JournalFolder(
        folder, FolderStores.of(folder), isNative ? vault.toString() : vault.toUri().toString());
  }

  /** Returns it for a split vault, whose ciphertext may lie whole in no one place. */
  JournalFolder veiled(Seal key, Store vault) {
    String kept = ".coffer-kept-v1";
    return new JournalFolder(
        folder, store, location, key, new Keeper(vault, kept, "the vault's " + kept));
  }

  /**
   * Fails unless journals can be made. A full disk passes, since deleting files must stay possible.
   */
  void requireUsable() throws IOException {
    try {
      make();
      if (!Files.isWritable(folder)) {
        throw new FsException(Errno.EACCES);
      }
    } catch (FsException e) {
      if (!StorageErrors.isFullDisk(e)) {
        throw new IOException(
            "cannot keep a journal in %s (%s); COFFER_HOME names another folder for it"
                .formatted(folder, e.errno().description()),
            e);
      }
    }
  }

  void make() throws FsException {
    make(folder);
  }

  private static void make(Path folder) throws FsException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      make(parent);
      Store above = new FolderStore(parent);
      try {
        above.makeFolder(String.valueOf(folder.getFileName()), 0700);
        above.sync("");
      } catch (FsException e) {
        if (!Files.isDirectory(folder)) {
          throw e;
        }
      }
    }
  }

  String nameOf(String id) {
    return prefix + id + SUFFIX;
  }

  List<String> ids() throws FsException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    return store.list("").stream()
        .filter(name -> name.startsWith(prefix) && name.endsWith(SUFFIX))
        .map(name -> name.substring(prefix.length(), name.length() - SUFFIX.length()))
        .filter(ID.asMatchPredicate())
        .toList();
  }

  /** The right to one journal. */
  final class Claim implements AutoCloseable {
    private final Path file;
    private final FileChannel channel;
    private final String id;

    private Claim(String id, Path file, FileChannel channel) {
      this.id = id;
      this.file = file;
      this.channel = channel;
    }

    @Override
    public void close() throws FsException {
      try (channel) {
        if (!Files.exists(folder.resolve(nameOf(id)))) {
          Files.deleteIfExists(file);
        }
      } catch (IOException e) {
        throw StorageErrors.translate(id, e);
      } finally {
        CLAIMED_HERE.remove(file);
      }
    }
  }

  /** Returns null if a living process has it. */
  @Nullable Claim claim(String id) throws FsException {
    Path file = folder.resolve(prefix + id + ".lock");
    if (!CLAIMED_HERE.add(file)) {
      return null;
    }
    Claim claim = null;
    try {
      FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, WRITE);
      try {
        claim = channel.tryLock() == null ? null : new Claim(id, file, channel);
        return claim;
      } finally {
        if (claim == null) {
          channel.close();
        }
      }
    } catch (IOException e) {
      throw StorageErrors.translate(file.toString(), e);
    } finally {
      if (claim == null) {
        CLAIMED_HERE.remove(file);
      }
    }
  }
}
