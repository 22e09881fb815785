package dev.coffer.fs.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FolderStore;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the store's contract leaves open, mostly against the JDK's view of the same folder. */
@EnabledOnOs(
    value = OS.LINUX,
    architectures = {"amd64", "aarch64"})
class LinuxStoreTest {
  @TempDir Path folder;

  private Store store;
  private Store portable;

  @BeforeEach
  void makeStores() {
    Shell.require(Linux.worksHere(), "glibc 2.30");
    store = new LinuxStore(folder);
    portable = new FolderStore(folder);
  }

  private static void fails(Errno errno, ThrowingCallable action) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(FsException.class, e -> assertThat(e.errno()).isEqualTo(errno))
        .hasMessageContaining("(stored as ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "file", "folder", "link", "pipe", "größe"})
  void aStatAgreesWithTheJdks(String path) throws Exception {
    new Shell(folder)
        .ok(
            "echo text >file; chmod 4751 file; touch -a -d 2001-01-01 file; ln file größe;"
                + " mkdir folder; ln -s file link; mkfifo pipe");
    // Early builds of Java 17 know no time of birth.
    assertThat(store.stat(path))
        .usingRecursiveComparison()
        .ignoringFields("key", "created")
        .isEqualTo(portable.stat(path));
  }

  @Test
  void onlyTheNamesOfOneFileShareAKey() throws IOException {
    Files.createLink(folder.resolve("same"), Files.createFile(folder.resolve("file")));
    Files.createFile(folder.resolve("other"));
    assertThat(store.stat("file").key())
        .isEqualTo(store.stat("same").key())
        .isNotEqualTo(store.stat("other").key());
  }

  @Test
  void aListingLeavesOutOnlyTheDots() throws IOException {
    List<String> names = new ArrayList<>(List.of(".a", "a.", "a", "...", "größe", "x".repeat(255)));
    for (int i = 0; i < 3000; i++) {
      names.add("n".repeat(200) + i);
    }
    for (String name : names) {
      Files.createFile(folder.resolve(name));
    }
    assertThat(store.list("")).containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void moreThanOneCallTakesGoesInAndOutWhole() throws IOException {
    byte[] bytes = Samples.bytes(1_000_003, 1);
    try (StoreFile file = store.create("file", Store.UNSET)) {
      file.write(0, bytes, bytes.length);
      assertThat(file.readUpTo(0, bytes.length + 9)).isEqualTo(bytes);
    }
    assertThat(folder.resolve("file")).hasBinaryContent(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1969-12-31T23:59:59.25Z", "2100-01-01T00:00:00.123456789Z"})
  void oneTimeIsSetAndTheOtherStays(Instant time) throws IOException {
    store.create("file", 0600).close();
    Instant accessed = portable.stat("file").accessed();
    store.setTimes("file", new Times(null, time, null));
    assertThat(portable.stat("file").modified()).isEqualTo(time);
    assertThat(portable.stat("file").accessed()).isEqualTo(accessed);
    assertThat(portable.stat("file").mode()).isEqualTo(0600);
  }

  @Test
  void aLinkNeverLeadsToItsTarget() throws IOException {
    Path target = Files.writeString(folder.resolve("target"), "text");
    Files.createSymbolicLink(folder.resolve("link"), target);
    fails(Errno.ELOOP, () -> store.open("link", false));
    fails(Errno.ELOOP, () -> store.open("link", true));
    fails(Errno.EEXIST, () -> store.create("link", Store.UNSET));
    store.setTimes("link", new Times(null, Instant.EPOCH, null));
    store.remove("link");
    assertThat(portable.stat("target").modified()).isAfter(Instant.EPOCH);
    assertThat(target).hasContent("text");
  }

  @Test
  void aPathIsNeverCutShort() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    fails(Errno.EINVAL, () -> store.remove("file\0more"));
    fails(Errno.ENAMETOOLONG, () -> store.remove("file" + "/".repeat(5000)));
    fails(Errno.ENOTDIR, () -> store.stat("file/below"));
    assertThat(file).exists();
  }

  @Test
  void aFolderWhoseNameIsNotTextIsStillFound() throws Exception {
    new Shell(folder).ok("mkdir $'caf\\xe9'; ln -s $'caf\\xe9' link; touch link/file");
    FolderStores.preferSystemCalls();
    assertThat(FolderStores.of(folder)).isInstanceOf(LinuxStore.class);
    assertThat(FolderStores.of(folder.resolve("link").toRealPath()).list(""))
        .containsExactly("file");
  }

  @Test
  void aClosedFileCannotReachTheOneThatHasItsNumberNow() throws IOException {
    StoreFile closed = store.create("first", Store.UNSET);
    closed.close();
    try (StoreFile next = store.create("second", Store.UNSET)) {
      fails(Errno.EBADF, () -> closed.write(0, new byte[1], 1));
      closed.close();
      assertThat(next.size()).isZero();
    }
  }

  @Test
  void anInterruptClosesNothing() throws IOException {
    try (StoreFile file = store.create("file", Store.UNSET)) {
      Thread.currentThread().interrupt();
      try {
        file.write(0, new byte[] {7}, 1);
        file.sync();
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      assertThat(file.readUpTo(0, 9)).containsExactly(7);
    }
  }

  @Test
  void aRefusedWriteKeepsItsErrno() throws IOException {
    try (StoreFile full = new LinuxStore(Path.of("/dev")).open("full", true)) {
      fails(Errno.ENOSPC, () -> full.write(0, new byte[1], 1));
    }
  }

  @Test
  void anErrnoWithoutANameHereIsAnInputOutputError() {
    assertThat(List.of(61, 107, 4095)).map(ErrnoNumbers::errnoOf).containsOnly(Errno.EIO);
    assertThat(ErrnoNumbers.errnoOf(122)).isEqualTo(Errno.EDQUOT);
  }
}
