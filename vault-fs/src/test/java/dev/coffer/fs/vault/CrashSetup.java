package dev.coffer.fs.vault;

import static dev.coffer.fs.vault.Changes.LONG;
import static dev.coffer.fs.vault.Changes.OLD;

import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.engine.VaultVolume;
import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.journal.JournalFolder;
import dev.coffer.fs.layers.Stack;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.stack.StackedVault;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.testing.MarkedSites;
import dev.coffer.fs.testing.Shape;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The kind of vault that {@link CrashTest} crashes.
 *
 * @param shape null for a vault without layers
 * @param caches whether the volume caches what it has seen in the store
 * @param keepsHistory whether the vault's history is on
 */
record CrashSetup(Shape shape, CipherSuite suite, boolean caches, boolean keepsHistory) {
  static final CrashSetup BASIC = new CrashSetup(null, CipherSuite.CTR_HMAC, false);

  private static final Map<CrashSetup, DiskImage> FILLED = new ConcurrentHashMap<>();

  CrashSetup(Shape shape, CipherSuite suite, boolean caches) {
    this(shape, suite, caches, false);
  }

  /** A vault and its journals, as one unlock sees them. */
  record Run(Disk disk, Volume volume, FileSystem files) implements AutoCloseable {
    Path root() {
      return files.getPath("/");
    }

    History history() {
      return HistoryVolume.historyOf(volume).orElseThrow();
    }

    @Override
    public void close() throws IOException {
      try (volume) {
        files.close();
      }
    }
  }

  /** Makes a locked vault that holds the tree on which {@link Changes} work. */
  Path createIn(Path top) throws IOException {
    DiskImage filled = FILLED.get(this);
    if (filled == null) {
      FILLED.put(this, fill(top));
      return top;
    }
    return filled.writeTo(top);
  }

  private DiskImage fill(Path top) throws IOException {
    Files.createDirectories(top.resolve("journals"));
    VaultFolder keys = VaultFolder.read(TestVaults.create(top.resolve("vault"), suite));
    if (shape != null) {
      try (MasterKey key = keys.unwrap(TestVaults.password())) {
        StackedVault.format(MarkedSites.make(shape.in(top)), key, keys.config());
      }
    }
    try (Run run = unlock(top)) {
      for (String end : List.of("", LONG)) {
        Files.write(
            run.root().resolve("file" + end),
            end.isEmpty() ? OLD : Arrays.copyOf(OLD, OLD.length - 1));
        Files.createSymbolicLink(
            run.root().resolve("link" + end), run.root().resolve("target" + end));
        Files.createDirectory(run.root().resolve("empty" + end));
        Files.writeString(
            Files.createDirectory(run.root().resolve("full" + end)).resolve("in"), "in" + end);
      }
      if (keepsHistory) {
        run.history().configure(HistorySettings.ON);
      }
    }
    return new Disk(top).original();
  }

  Run unlock(Path top) throws IOException {
    return unlock(top, new Disk(top));
  }

  Run unlock(Path top, Disk disk) throws IOException {
    VaultFolder folder = VaultFolder.read(top.resolve("vault"));
    JournalFolder journals =
        new JournalFolder(top.resolve("journals"), disk.store("journals"), "one place");
    try (MasterKey key = folder.unwrap(TestVaults.password())) {
      // The clock stands still, so nothing that is cached ever expires.
      Leases leases = new Leases(() -> 1, caches ? Leases.USUAL : Duration.ZERO);
      // Every file that a crash leaves is made anew, so its times must all fall within the lease.
      Stack.Environment environment =
          new Stack.Environment(
              store -> disk.store(store.getFileName().toString()),
              1,
              Set.of(),
              Duration.ofDays(1),
              Duration.ZERO);
      Volume volume =
          shape == null
              ? folder.unlock(key, false, real -> disk.store("vault"), journals, leases)
              : StackedVault.unlock(
                  new MarkedSites(shape.in(top)),
                  key,
                  folder.config(),
                  journals,
                  Stack.Access.WRITE,
                  leases,
                  environment);
      if (keepsHistory) {
        volume = new HistoryVolume((VaultVolume) volume, InstantSource.system());
      }
      return new Run(disk, volume, CofferFileSystem.over(volume));
    }
  }
}
