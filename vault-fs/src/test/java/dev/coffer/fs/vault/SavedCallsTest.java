package dev.coffer.fs.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.journal.JournalFolder;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.ForwardingStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.testing.InMemoryIfPossible;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The storage calls that are left out or made in the background, and when they must not be. */
@DisabledOnOs(value = WINDOWS, disabledReason = "Open files take further steps there")
class SavedCallsTest {
  private static final int FILES = 20;

  private final Thread program = Thread.currentThread();
  private final AtomicLong clock = new AtomicLong();
  private final Leases leases = new Leases(clock::get, Leases.USUAL);
  private final WatchedStore journal = new WatchedStore();
  private final List<String> awaited = new CopyOnWriteArrayList<>();
  private final List<String> inBackground = new CopyOnWriteArrayList<>();

  /** How far each {@code stat} that the program waits for moves the clock. */
  private Duration latency = Duration.ZERO;

  private Times lastTimes;
  private Path vault;
  private Volume volume;
  private Node root;

  private final class CountingStore extends ForwardingStore {
    CountingStore(Store below) {
      super(below);
    }

    private void count(String call) {
      if (Thread.currentThread() == program) {
        awaited.add(call);
      } else if (Thread.currentThread().getName().equals("coffer-renewal")) {
        inBackground.add(call);
      }
    }

    @Override
    public Stat stat(String path) throws FsException {
      count("stat");
      if (Thread.currentThread() == program) {
        clock.addAndGet(latency.toNanos());
      }
      return below.stat(path);
    }

    @Override
    public StoreFile open(String path, boolean writable) throws FsException {
      count(path.endsWith("/dir.c9r") ? "open id" : "open");
      return below.open(path, writable);
    }

    @Override
    public List<String> list(String folder) throws FsException {
      count("list");
      return below.list(folder);
    }

    @Override
    public StoreFile create(String path, int mode) throws FsException {
      StoreFile file = below.create(path, mode);
      return (StoreFile)
          Proxy.newProxyInstance(
              StoreFile.class.getClassLoader(),
              new Class<?>[] {StoreFile.class},
              (proxy, method, arguments) -> {
                if (method.getName().equals("write")) {
                  count("write at " + arguments[0]);
                }
                return method.invoke(file, arguments);
              });
    }

    @Override
    public void sync(String path) throws FsException {
      count("sync");
      below.sync(path);
    }

    @Override
    public void setTimes(String path, Times times) throws FsException {
      lastTimes = times;
      below.setTimes(path, times);
    }
  }

  @BeforeEach
  void unlock(@TempDir(factory = InMemoryIfPossible.class) Path scratch) throws IOException {
    vault = TestVaults.create(scratch.resolve("vault"));
    Path journals = Files.createDirectory(scratch.resolve("journals"));
    VaultFolder folder = VaultFolder.read(vault);
    try (MasterKey key = folder.unwrap(TestVaults.password())) {
      volume =
          folder.unlock(
              key,
              false,
              CountingStore::new,
              new JournalFolder(journals, journal.apply(new FolderStore(journals)), "here"),
              leases);
    }
    root = volume.root();
    create(root, "first").close();
  }

  @AfterEach
  void lock() throws FsException {
    volume.close();
  }

  private Handle create(Node directory, String name) throws FsException {
    Handle file = volume.create(directory, Name.of(name), Creation.DEFAULT);
    file.append(UTF_8.encode("text"));
    return file;
  }

  private Node lookUp(Node directory, Name name) throws FsException {
    Node node = volume.lookup(directory, name);
    leases.renewals.await();
    return node;
  }

  private void pass(int milliseconds) {
    clock.addAndGet(Duration.ofMillis(milliseconds).toNanos());
  }

  private void forgetCalls() {
    leases.renewals.await();
    awaited.clear();
    inBackground.clear();
    journal.takeCalls();
  }

  private void becomeSlow() throws FsException {
    latency = Duration.ofMillis(20);
    for (int i = 0; i < 10; i++) {
      lookUp(root, Name.of("missing"));
    }
  }

  /** Lists a new directory, and lets the leases of its files end. */
  private List<Name> listFiles(Node directory) throws FsException {
    for (int i = 0; i < FILES; i++) {
      create(directory, "file " + (char) ('a' + i)).close();
    }
    List<Name> names = new ArrayList<>(volume.list(directory));
    leases.renewals.await();
    pass(1001);
    forgetCalls();
    return names;
  }

  private Node makeDirectory() throws FsException {
    return volume.makeDirectory(root, Name.of("directory"), Creation.DEFAULT);
  }

  @Test
  void aCreationTrustsTheLookupJustBeforeIt() throws FsException {
    lookUp(root, Name.of("new"));
    forgetCalls();
    try (Handle unused = volume.create(root, Name.of("new"), Creation.DEFAULT)) {
      assertThat(awaited).containsExactly("write at 0", "stat");
    }
  }

  @Test
  void aSmallFileIsStoredFromItsFirstByteUnlessThatIsSynced() throws FsException {
    try (Handle file = create(root, "new")) {
      forgetCalls();
      file.flush();
      assertThat(awaited).containsExactly("stat", "write at 0", "stat");
    }
    try (Handle file = volume.create(root, Name.of("synced"), Creation.DEFAULT)) {
      file.sync();
      forgetCalls();
      file.append(UTF_8.encode("text"));
      file.flush();
      assertThat(awaited).isNotEmpty().doesNotContain("write at 0");
    }
  }

  @Test
  void onSlowStorageNoStatComesBetweenANewFilesHeaderAndItsData() throws FsException {
    becomeSlow();
    lookUp(root, Name.of("new"));
    forgetCalls();
    create(root, "new").close();
    assertThat(awaited).containsExactly("stat", "write at 0", "write at 0", "stat");

    try (Handle file = create(root, "late")) {
      pass(101);
      forgetCalls();
      file.flush();
      assertThat(awaited).startsWith("stat");
    }
  }

  @Test
  void onSlowStorageAnEmptyNewFileStaysTheSameNode() throws FsException {
    becomeSlow();
    Handle file = volume.create(root, Name.of("new"), Creation.DEFAULT);
    file.close();
    pass(1001);

    assertThat(lookUp(root, Name.of("new"))).isSameAs(file.node());
    assertThat(volume.attributes(file.node()).size()).isZero();
  }

  @Test
  void onSlowStorageANewFileThatIsReplacedAtOnceKeepsBothVersions() throws IOException {
    becomeSlow();
    try (Device other = new Device(vault)) {
      try (Handle unused = create(root, "new")) {
        Files.move(
            Files.writeString(other.path("draft"), "theirs"), other.path("new"), ATOMIC_MOVE);
      }
      other.letLeasesEnd();

      List<String> texts = new ArrayList<>();
      for (String name : Trees.names(other.root())) {
        texts.add(name.startsWith("new") ? Files.readString(other.path(name)) : name);
      }
      assertThat(texts).containsExactlyInAnyOrder("first", "theirs", "text");
    }
  }

  @Test
  void removingADirectoryTakesFourListings() throws FsException {
    makeDirectory();
    volume.list(root);
    forgetCalls();
    volume.removeDirectory(root, Name.of("directory"));
    // Its wrapper and the folder above its content for conflict copies, and its content twice.
    assertThat(awaited).filteredOn("list"::equals).hasSize(4);
  }

  @Test
  void aNameThatIsTakenAfterTheLookupKeepsItsContent() throws IOException {
    try (Device other = new Device(vault)) {
      lookUp(root, Name.of("new"));
      Files.writeString(other.path("new"), "theirs");
      assertThatThrownBy(() -> create(root, "new"))
          .isInstanceOfSatisfying(
              FsException.class, e -> assertThat(e.errno()).isEqualTo(Errno.EEXIST));
      lookUp(root, Name.of("directory"));
      Files.writeString(other.path("directory"), "theirs");
      assertThatThrownBy(this::makeDirectory)
          .isInstanceOfSatisfying(
              FsException.class, e -> assertThat(e.errno()).isEqualTo(Errno.EEXIST));
      assertThat(Files.readString(other.path("new"))).isEqualTo("theirs");
      assertThat(Files.readString(other.path("directory"))).isEqualTo("theirs");
    }
  }

  @Test
  void settingTheMtimeNeedsNoStatToKeepTheAtime() throws FsException {
    Node file = lookUp(root, Name.of("first"));
    Instant accessed = Instant.ofEpochSecond(1_000_000);
    volume.setTimes(file, new Times(accessed, null, null));
    volume.setTimes(file, new Times(null, accessed.plusSeconds(2), null));
    assertThat(lastTimes.accessed()).isEqualTo(accessed);
    assertThat(volume.attributes(file).accessed()).isEqualTo(accessed);
  }

  @Test
  void aDirectoryIsNotSyncedAgainAfterItsNewFile() throws FsException {
    volume.sync(root);
    try (Handle file = create(root, "new")) {
      file.sync();
      forgetCalls();
      volume.sync(root);
      assertThat(awaited).isEmpty();
      assertThat(journal.takeCalls()).isEmpty();
    }
  }

  @Test
  void aDirectoryIsSyncedAgainOnceAnythingWasChangedOrLookedAt() throws FsException {
    try (Handle file = create(root, "new")) {
      file.sync();
      lookUp(root, Name.of("theirs"));
      forgetCalls();
      volume.sync(root);
      assertThat(awaited).contains("sync");
    }
    try (Handle file = create(root, "synced");
        Handle unused = create(root, "not synced")) {
      file.sync();
      create(root, "later").close();
      forgetCalls();
      volume.sync(root);
      assertThat(awaited).contains("sync");
      assertThat(journal.takeCalls()).contains("sync");
    }
  }

  @Test
  void theHeaderOfAFileThatIsNotSyncedIsSyncedWithItsDirectory() throws FsException {
    volume.sync(root);
    try (Handle unused = create(root, "new")) {
      forgetCalls();
      volume.sync(root);
      assertThat(journal.takeCalls()).containsExactly("sync");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onSlowStorageTheNextFilesAreLookedUpAheadButNotOpened(boolean sorts) throws FsException {
    Node directory = makeDirectory();
    becomeSlow();
    List<Name> names = listFiles(directory);
    if (sorts) {
      names.sort(Comparator.comparing(Name::text));
    }
    for (Name name : names) {
      lookUp(directory, name);
    }
    // The first two may happen to fit another order too, and the guess from that is wrong.
    assertThat(awaited).hasSizeBetween(2, FILES / 2);
    // A few more are for the directory itself.
    assertThat(inBackground).hasSizeLessThan(2 * FILES).doesNotContain("open", "list");
  }

  @Test
  void onSlowStorageFilesThatAreBeingRemovedAreLookedUpAfterOneListing() throws FsException {
    Node directory = makeDirectory();
    becomeSlow();
    List<Name> names = listFiles(directory);
    for (Name name : names.subList(0, 3)) {
      volume.unlink(directory, name);
      leases.renewals.await();
    }
    assertThat(inBackground).containsOnlyOnce("list").doesNotContain("open");
    forgetCalls();
    lookUp(directory, names.get(FILES - 1));
    assertThat(awaited).isEmpty();
  }

  @Test
  void onFastStorageNothingIsLookedUpAhead() throws FsException {
    Node directory = makeDirectory();
    for (Name name : listFiles(directory)) {
      lookUp(directory, name);
    }
    assertThat(inBackground).isEmpty();
  }

  @Test
  void onSlowStorageWorkInADirectoryKeepsItsPathValid() throws FsException {
    Node directory = makeDirectory();
    becomeSlow();
    lookUp(root, Name.of("directory"));
    forgetCalls();
    for (int i = 0; i < FILES; i++) {
      pass(200);
      lookUp(root, Name.of("directory"));
      lookUp(directory, Name.of("missing"));
    }
    assertThat(awaited).hasSize(FILES).containsOnly("stat");
    assertThat(inBackground).contains("open id");
  }

  @Test
  void aRenewalFindsThatADirectoryWasRemoved() throws IOException {
    Node directory = makeDirectory();
    becomeSlow();
    lookUp(root, Name.of("directory"));
    try (Device other = new Device(vault)) {
      Files.delete(other.path("directory"));
    }
    pass(600);
    lookUp(directory, Name.of("missing"));
    assertThat(lookUp(root, Name.of("directory"))).isNull();
  }
}
