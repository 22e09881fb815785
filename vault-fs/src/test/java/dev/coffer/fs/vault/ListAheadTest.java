package dev.coffer.fs.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.journal.JournalFolder;
import dev.coffer.fs.store.ForwardingStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.support.Leases;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A walk of the tree finds the next directories already listed. */
class ListAheadTest extends VaultFixture {
  private final AtomicLong now = new AtomicLong();
  private final AtomicInteger listedByCaller = new AtomicInteger();
  private final Semaphore listedAhead = new Semaphore(0);
  private Volume volume;

  @BeforeEach
  void unlockTree() throws IOException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    write("1/2/3/x/deeper/file", "text");
    write("1/2/3/y/file", "text");
    VaultFolder folder = VaultFolder.read(vault);
    try (MasterKey key = folder.unwrap(TestVaults.password())) {
      var journals = JournalFolder.in(StateFolder.ofUser(), vault);
      volume =
          folder.unlock(key, false, this::counting, journals, new Leases(now::get, Leases.USUAL));
    }
    volume.listAheadOfWalks();
  }

  @AfterEach
  void lockTree() throws IOException {
    if (volume != null) {
      volume.close();
    }
  }

  private Store counting(Store real) {
    return new ForwardingStore(real) {
      @Override
      public List<String> list(String folder) throws FsException {
        List<String> names = super.list(folder);
        boolean isContentFolder = folder.matches("d/\\w{2}/\\w{30}");
        if (isContentFolder && Thread.currentThread().getName().equals("coffer-list-ahead")) {
          listedAhead.release();
        } else if (isContentFolder) {
          listedByCaller.incrementAndGet();
        }
        return names;
      }
    };
  }

  /** Lists the root and 1/2/3 with a pause before each step, and returns the last. */
  private Node descend(Duration pause) throws FsException {
    Node directory = volume.root();
    volume.list(directory);
    for (String name : List.of("1", "2", "3")) {
      now.addAndGet(pause.toNanos());
      directory = volume.lookup(directory, Name.of(name));
      volume.list(directory);
    }
    return directory;
  }

  private List<String> list(Node parent, String name) throws FsException {
    return volume.list(volume.lookup(parent, Name.of(name))).stream().map(Name::text).toList();
  }

  @Test
  void aWalkFindsTheSubdirectoriesListed() throws Exception {
    Node reached = descend(Duration.ZERO);
    listedAhead.acquire(2);
    listedByCaller.set(0);

    assertThat(list(reached, "y")).containsExactly("file");
    assertThat(listedAhead.availablePermits()).as("deeper than the walk has come").isZero();
    assertThat(list(reached, "x")).containsExactly("deeper");
    assertThat(listedByCaller).hasValue(0);
    assertThat(volume.traffic().read()).isZero();
  }

  @Test
  void clickingThroughFoldersListsNothingAhead() throws Exception {
    Node reached = descend(Duration.ofMillis(300));
    listedByCaller.set(0);
    list(reached, "y");
    list(reached, "x");
    volume.close();

    assertThat(listedByCaller).hasValue(2);
    assertThat(listedAhead.availablePermits()).isZero();
  }

  @Test
  void aChangeAfterTheListingAheadShows() throws Exception {
    Node reached = descend(Duration.ZERO);
    listedAhead.acquire(2);
    volume.create(volume.lookup(reached, Name.of("y")), Name.of("ours"), Creation.DEFAULT).close();
    assertThat(list(reached, "y")).containsExactlyInAnyOrder("file", "ours");

    write("1/2/3/x/theirs", "text");
    now.addAndGet(Leases.USUAL.toNanos());
    assertThat(list(reached, "x")).containsExactlyInAnyOrder("deeper", "theirs");
  }
}
