package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.testing.ObservedVolume;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.jnr.JnrFuseFrontend;
import dev.coffer.fuse.kernel.PageCache;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** How many calls on the volume everyday work takes through libfuse 2. */
class JnrTripsTest extends DriveFixture {
  private static final int O_WRONLY = 1;

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  @Override
  void unlock(boolean readOnly) throws Exception {
    Volume volume =
        ObservedVolume.of(
            TestVaults.unlock(vault),
            (method, arguments) -> {
              calls.add(method);
              threads.add(Thread.currentThread());
            });
    drive = TestDrive.mount(new JnrFuseFrontend(), volume, scratch.resolve("drive"));
  }

  @Test
  void aListingTellsEachEntrysTypeAndBuffersAreLarge() throws Exception {
    shell.ok("touch drive/{1..30}");
    relock();
    calls.clear();

    assertThat(shell.ok("find drive -type f | wc -l")).isEqualTo("30");

    assertThat(Collections.frequency(calls, "attributes")).as("getattr calls").isLessThan(15);
    assertThat(shell.ok("stat -c %o drive/1")).isEqualTo("131072");
  }

  /** Each attachment of a driver's thread makes a new {@link Thread}. */
  @Test
  void theDriversThreadsStayAttachedToTheJvm() throws Exception {
    shell.ok("dd if=/dev/zero of=drive/file bs=4k count=200 status=none");
    shell.ok("dd if=drive/file of=/dev/null bs=4k iflag=direct status=none");

    assertThat(Collections.frequency(calls, "read")).isGreaterThanOrEqualTo(200);
    assertThat(threads).hasSizeLessThan(50);
  }

  /** The drive stands for a network mount that holds a vault. */
  @Test
  void aStoreLearnsTheSizeOfAFileThatItHasReadWithoutARequest() throws Exception {
    shell.ok("for n in {1..20}; do echo text > drive/$n; done");
    relock();
    FolderStores.preferSystemCalls();
    Store store = FolderStores.of(scratch.resolve("drive").toRealPath());
    int requests = 0;

    for (int name = 1; name <= 20; name++) {
      try (StoreFile file = store.open(Integer.toString(name), false)) {
        file.readUpTo(0, 1);
        calls.clear();
        assertThat(file.size()).isEqualTo(5);
        requests += Collections.frequency(calls, "attributes");
      }
    }
    // The kernel asks again if its half second of caching ends in between.
    assertThat(requests).isLessThan(10);
  }

  @Test
  void aNewFileTakesOneRequestForEachWriteAndStillLosesItsSetIdBits() throws Exception {
    PageCache pages = new PageCache(false, System.getProperty("os.version"));
    assumeTrue(pages.isBypassed(O_WRONLY, true), "this kernel can bypass its cache");

    // Through the page cache, a write that starts within a page is split.
    shell.ok("dd if=/dev/zero of=drive/file bs=10k count=20 status=none");
    assertThat(Collections.frequency(calls, "write")).isEqualTo(20);

    assumeTrue(shell.isRoot(), "only root can write as another user");
    shell.requirePrograms("setpriv");
    shell.ok(
        """
        exec 3> drive/program; chmod 6777 drive/program
        setpriv --reuid 65534 --regid 65534 --clear-groups echo text >&3
        """);
    relock();
    assertThat(shell.ok("stat -c %a drive/program")).isEqualTo("777");
  }
}
