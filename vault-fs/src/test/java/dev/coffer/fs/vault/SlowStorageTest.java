package dev.coffer.fs.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.journal.JournalFolder;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fs.xattr.Sidecars;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Storage that is slow, that hangs on one file, or that goes away. */
class SlowStorageTest extends VaultFixture {
  private interface Hook {
    void before(String call, String path) throws Exception;
  }

  private Volume unlock(Hook hook) throws IOException {
    UnaryOperator<Store> layer =
        real ->
            (Store)
                Proxy.newProxyInstance(
                    Store.class.getClassLoader(),
                    new Class<?>[] {Store.class},
                    (proxy, method, arguments) -> {
                      if (arguments != null) {
                        hook.before(method.getName(), (String) arguments[0]);
                      }
                      try {
                        return method.invoke(real, arguments);
                      } catch (InvocationTargetException e) {
                        throw e.getCause();
                      }
                    });
    VaultFolder folder = VaultFolder.read(vault);
    try (MasterKey key = folder.unwrap(TestVaults.password())) {
      return folder.unlock(
          key,
          false,
          layer,
          JournalFolder.in(StateFolder.ofUser(), vault),
          new Leases(now::get, Leases.USUAL));
    }
  }

  private final AtomicLong now = new AtomicLong();

  private static void listWithAttributes(Volume volume) throws FsException {
    for (Name name : volume.list(volume.root())) {
      volume.attributes(volume.lookup(volume.root(), name));
    }
  }

  @Test
  void aListedEntryCostsFewCallsAndSlowOnesOverlap() throws IOException {
    for (int i = 0; i < 20; i++) {
      write("file" + i, "text");
      Files.createDirectory(device.path("folder" + i));
    }
    AtomicInteger calls = new AtomicInteger();
    Set<Thread> callers = ConcurrentHashMap.newKeySet();
    Set<String> recordFolders = ConcurrentHashMap.newKeySet();
    try (Volume volume =
        unlock(
            (call, path) -> {
              // Threads that start together each look for these, until one has the answer.
              if (!path.startsWith("coffer-") || recordFolders.add(path)) {
                calls.incrementAndGet();
              }
              callers.add(Thread.currentThread());
              Thread.sleep(10); // The latency of the storage.
            })) {
      calls.set(0);
      listWithAttributes(volume);
      assertThat(calls.get()).isLessThanOrEqualTo(6 + 20 + 20 * 6);
      assertThat(callers).hasSizeGreaterThan(2);
    }
  }

  /** Makes the volume judge its storage as slow, by the clock that {@code stat} moves. */
  private Volume unlockSlow(Hook hook) throws IOException {
    AtomicBoolean isJudged = new AtomicBoolean();
    Volume volume =
        unlock(
            (call, path) -> {
              if (isJudged.get()) {
                hook.before(call, path);
              } else if (call.equals("stat")) {
                now.addAndGet(Duration.ofMillis(20).toNanos());
              }
            });
    for (int i = 0; i < 20; i++) {
      volume.lookup(volume.root(), Name.of("missing"));
    }
    isJudged.set(true);
    return volume;
  }

  /** Lets calls pass only once as many as the latch counts are under way together. */
  private static void meet(CountDownLatch others) throws Exception {
    others.countDown();
    assertThat(others.await(60, TimeUnit.SECONDS)).as("the calls overlap").isTrue();
  }

  @Test
  void aListingLooksIntoAllWrappersWhileItLooksForDuplicateFolders() throws IOException {
    Files.createDirectory(device.path("one"));
    Files.createDirectory(device.path("two"));
    CountDownLatch wrappersAndPrefix = new CountDownLatch(3);
    Hook meeting =
        (call, path) -> {
          if (call.equals("list") && (path.endsWith(".c9r") || path.matches("d/\\w{2}"))) {
            meet(wrappersAndPrefix);
          }
        };

    try (Volume volume = unlockSlow(meeting)) {
      assertThat(volume.list(volume.root())).hasSize(2);
      assertThat(wrappersAndPrefix.getCount()).isZero();
    }
  }

  @Test
  void aListingReadsASubdirectorysIdOnceAndWhileItLooksIntoTheWrapper() throws IOException {
    write("folder/file", "text");
    CountDownLatch wrapperAndId = new CountDownLatch(2);
    AtomicInteger reads = new AtomicInteger();
    Hook meeting =
        (call, path) -> {
          if (call.equals("open") && path.endsWith("/dir.c9r")) {
            reads.incrementAndGet();
            meet(wrapperAndId);
          } else if (call.equals("list") && path.endsWith(".c9r")) {
            meet(wrapperAndId);
          }
        };

    try (Volume volume = unlockSlow(meeting)) {
      listWithAttributes(volume);

      assertThat(volume.list(volume.lookup(volume.root(), Name.of("folder"))))
          .containsExactly(Name.of("file"));
      assertThat(reads).hasValue(1);
    }
  }

  @Test
  void anIdThatCannotBeReadHidesNoNameFromAListing() throws IOException {
    write("folder/file", "text");
    write("other", "text");
    Hook refusing =
        (call, path) -> {
          if (call.equals("open") && path.endsWith("/dir.c9r")) {
            throw new FsException(Errno.EIO);
          }
        };

    try (Volume volume = unlockSlow(refusing)) {
      assertThat(volume.list(volume.root()))
          .containsExactlyInAnyOrder(Name.of("folder"), Name.of("other"));
      assertThat(volume.events()).containsExactly(new Event(Event.Type.DAMAGED, "/folder"));
    }
  }

  @Test
  void aWalkListsADirectorysSiblingsAlongWithTheFirst() throws IOException {
    write("one/file", "text");
    write("two/file", "text");
    Path top = entry("one").getParent();
    CountDownLatch subdirectories = new CountDownLatch(2);
    Hook meeting =
        (call, path) -> {
          if (call.equals("list") && path.matches("d/\\w{2}/\\w{30}") && !top.endsWith(path)) {
            meet(subdirectories);
          }
        };

    try (Volume volume = unlockSlow(meeting)) {
      volume.listAheadOfWalks();
      volume.list(volume.root());

      assertThat(volume.list(volume.lookup(volume.root(), Name.of("one")))).hasSize(1);
      assertThat(subdirectories.getCount()).isZero();
    }
  }

  @Test
  void aVaultWithoutAttributesIsNeverSearchedForThem() throws IOException {
    write("file", "text");
    write("replaced", "text");
    List<String> calls = new CopyOnWriteArrayList<>();

    try (Volume volume = unlock((call, path) -> calls.add(call + " " + path))) {
      calls.clear();
      now.addAndGet(Duration.ofSeconds(2).toNanos());
      listWithAttributes(volume);
      volume.rename(volume.root(), Name.of("file"), volume.root(), Name.of("replaced"), true);
      volume.unlink(volume.root(), Name.of("replaced"));
      try (Handle file = volume.create(volume.root(), Name.of("new"), Creation.DEFAULT)) {
        file.append(UTF_8.encode("text"));
      }

      assertThat(calls)
          .isNotEmpty()
          .noneMatch(call -> call.startsWith("open") || call.contains(Sidecars.FOLDER));
    }
  }

  @Test
  void aFileThatHangsHoldsUpNeitherItsFolderNorTheLock() throws Exception {
    write("online", "text");
    Path hanging = stored("online");
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch downloaded = new CountDownLatch(1);
    Volume volume =
        unlock(
            (call, path) -> {
              if (call.equals("open") && hanging.endsWith(path)) {
                entered.countDown();
                downloaded.await();
              }
            });
    Node file = volume.lookup(volume.root(), Name.of("online"));
    Future<?> reader =
        Executors.newSingleThreadExecutor().submit(() -> volume.open(file, Volume.Access.READ));
    entered.await();
    now.addAndGet(Duration.ofSeconds(2).toNanos());

    listWithAttributes(volume);
    try (Handle other = volume.create(volume.root(), Name.of("other"), Creation.DEFAULT)) {
      other.append(UTF_8.encode("saved"));
    }
    volume.close();

    assertThat(reader).isNotDone();
    downloaded.countDown();
    assertThatThrownBy(reader::get).hasMessageContaining("locked");
    assertThat(texts()).contains("other=saved");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A folder with open files cannot move")
  void storageThatGoesAwayIsAnErrorAndAnEventAndNothingIsLostWhenItReturns() throws IOException {
    write("file", "old");
    try (FileChannel open = FileChannel.open(device.path("file"), APPEND)) {
      open.write(UTF_8.encode(" and new"));
      Path away = Files.move(vault, scratch.resolve("away"));
      Files.createDirectory(vault);
      device.letLeasesEnd();

      assertThatIOException()
          .isThrownBy(() -> Files.size(device.path("missing")))
          .withMessageContaining("cannot be reached");
      assertThatIOException()
          .isThrownBy(() -> Trees.names(device.root()))
          .withMessageContaining("cannot be reached");
      assertThatIOException().isThrownBy(() -> Files.createDirectory(device.path("new")));
      assertThatIOException().isThrownBy(() -> open.force(true));
      assertThat(device.volume.events()).containsExactly(new Event(Event.Type.STORAGE_GONE, "/"));

      Files.delete(vault);
      Files.move(away, vault);
    }
    assertThat(texts()).containsExactly("file=old and new");
    assertThat(events()).isEmpty();
  }
}
