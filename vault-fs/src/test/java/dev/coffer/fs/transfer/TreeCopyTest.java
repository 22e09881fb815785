package dev.coffer.fs.transfer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.Cryptomator;
import dev.coffer.fs.testing.ObservedVolume;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class TreeCopyTest implements Progress {
  private final List<String> failures = new CopyOnWriteArrayList<>();
  private final AtomicLong bytesLeft = new AtomicLong();
  private Runnable whileCopying = () -> {};
  private Path scratch;
  private Path folder;
  private Volume volume;
  private Path vault;
  private TreeCopy copy;

  @Override
  public void found(long bytes) {
    bytesLeft.addAndGet(bytes);
  }

  @Override
  public void copied(long bytes) {
    bytesLeft.addAndGet(-bytes);
    whileCopying.run();
  }

  @Override
  public void failed(Path source, IOException cause) {
    failures.add(source.getFileName() + ": " + cause.getMessage());
  }

  @BeforeEach
  void unlock(@TempDir Path temp) throws IOException {
    scratch = temp.toRealPath();
    folder = TestVaults.create(scratch.resolve("vault"));
    volume = TestVaults.unlock(folder);
    vault = CofferFileSystem.over(volume).getPath("/");
  }

  @AfterEach
  void lock() throws IOException {
    volume.close();
    assertThat(Trees.names(folder))
        .filteredOn(name -> !name.startsWith("coffer-spellings"))
        .hasSize(3);
  }

  private void copyEntries(Path from, Path to, boolean update) throws IOException {
    copy = new TreeCopy(update, Set.of(folder), this);
    copy.copyEntries(from, to);
    copy.close();
  }

  private Path local(String name) throws IOException {
    return Files.createDirectories(scratch.resolve(name));
  }

  private static String whole(Path path, BasicFileAttributes attributes) throws IOException {
    return Trees.content(path, attributes)
        + attributes.lastModifiedTime().toMillis()
        + (WINDOWS.isCurrentOs()
            ? ""
            : PosixFilePermissions.toString(Files.getPosixFilePermissions(path, NOFOLLOW_LINKS)));
  }

  @Test
  void aTreeGoesInAndOutWithItsTimesModesAndLinks() throws Exception {
    Path tree = local("tree");
    for (int size :
        List.of(0, 1, Samples.CHUNK, 8 * Samples.CHUNK, 8 * Samples.CHUNK + 1, 1_000_000)) {
      Files.write(tree.resolve("" + size), Samples.bytes(size, size));
      Files.write(local("tree/a/b").resolve("n".repeat(200) + size), Samples.bytes(size, 1));
    }
    if (!WINDOWS.isCurrentOs()) {
      new Shell(tree)
          .ok(
              "ln -s /nowhere link; chmod 666 0; chmod 500 1 a/b; find . -exec touch -hd 2001-02-03T04:05:06.789 {} +");
    }

    copyEntries(tree, vault, false);
    copyEntries(vault, local("back"), false);

    assertThat(failures).isEmpty();
    assertThat(Trees.snapshot(local("back"), TreeCopyTest::whole))
        .isEqualTo(Trees.snapshot(tree, TreeCopyTest::whole));
    assertThat(Cryptomator.findings(folder)).isEmpty();
  }

  @Test
  void anUpdateRewritesOnlyWhatDiffers() throws IOException {
    Path tree = local("tree");
    Files.writeString(tree.resolve("same"), "same");
    Files.writeString(tree.resolve("changed"), "old");
    copyEntries(tree, vault, true);
    byte[] stored = Files.readAllBytes(TestVaults.storedPath(folder, "same"));
    Files.setLastModifiedTime(
        Files.writeString(tree.resolve("changed"), "new"), FileTime.fromMillis(5));

    copyEntries(tree, vault, true);

    assertThat(Trees.snapshot(vault)).isEqualTo(Trees.snapshot(tree));
    assertThat(TestVaults.storedPath(folder, "same")).hasBinaryContent(stored);
    assertThat(bytesLeft).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void aCopyThatIsStoppedLeavesTheOldFileOrNone(boolean intoVault, boolean replaces)
      throws IOException {
    Path from = intoVault ? local("tree") : vault;
    Path to = intoVault ? vault : local("tree");
    Files.write(from.resolve("file"), new byte[3_000_000]);
    if (replaces) {
      Files.writeString(to.resolve("file"), "old");
    }
    Map<String, String> before = Trees.snapshot(to);
    whileCopying = () -> copy.abandon();
    copyEntries(from, to, false);
    assertThat(Trees.snapshot(to)).isEqualTo(before);
  }

  @Test
  @DisabledOnOs(value = WINDOWS, disabledReason = "Needs links on the host")
  void noLinkInTheDestinationIsWrittenThrough() throws IOException {
    Path outside = local("outside");
    Files.writeString(outside.resolve("file"), "old");
    Files.createSymbolicLink(local("out").resolve("folder"), outside);
    Files.createSymbolicLink(local("out").resolve("file"), outside.resolve("file"));
    Files.writeString(Files.createDirectory(vault.resolve("folder")).resolve("file"), "new");
    Files.writeString(vault.resolve("file"), "new");

    copyEntries(vault, local("out"), false);

    assertThat(outside.resolve("file")).hasContent("old");
    assertThat(local("out").resolve("file")).hasContent("new");
    assertThat(failures).singleElement().asString().startsWith("folder:");
  }

  @Test
  void noNameBecomesAPathOnWindowsAndNoneOverwritesItsTwin() throws IOException {
    for (String name : List.of("..\\escape", "C:\\escape", "a\\b", "Twin", "twin")) {
      Files.writeString(vault.resolve(name), name);
    }
    try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
      copyEntries(vault, Files.createDirectory(windows.getPath("C:\\work\\out")), false);
      assertThat(Trees.snapshot(windows.getPath("C:\\"))).hasSize(3);
    }
    assertThat(failures).hasSize(4);
  }

  @Test
  @DisabledOnOs(value = WINDOWS, disabledReason = "The storage has no modes")
  void noSetUserIdBitComesOutOfAVault() throws Exception {
    Files.writeString(vault.resolve("program"), "text");
    Files.setAttribute(TestVaults.storedPath(folder, "program"), "unix:mode", 04755);
    volume.close();
    volume = TestVaults.unlock(folder);
    copyEntries(CofferFileSystem.over(volume).getPath("/"), local("out"), false);
    assertThat(new Shell(local("out")).ok("stat -c %a program")).isEqualTo("755");
  }

  @Test
  @DisabledOnOs(value = WINDOWS, disabledReason = "Needs a pipe")
  void whatCannotGoInIsReportedAndTheRestIsCopied() throws Exception {
    new Shell(scratch).ok("mkfifo pipe; touch good caf$'\\xc3\\xa9' cafe$'\\xcc\\x81'");
    copyEntries(scratch, vault, false);
    // The spelling that the folder lists first is the one that is copied.
    assertThat(Trees.names(vault))
        .map(name -> Normalizer.normalize(name, Normalizer.Form.NFC))
        .containsExactly("caf\u00e9", "good");
    assertThat(failures).hasSize(3);
    assertThat(failures.toString()).contains("pipes", "same name", "own folder");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void namesAndTargetsThatAreNotUtf8GoInAndComeOutAsTheyWere() throws Exception {
    Shell shell = new Shell(scratch);
    shell.ok("mkdir -p in/$'d\\xe9' out; echo text >in/$'d\\xe9/\\xff+%41'");
    shell.ok("ln -s $'./d\\xe9/../\\xfe' in/relative; ln -s $'/\\xfe' in/absolute");
    copyEntries(scratch.resolve("in"), vault, false);
    copyEntries(vault, scratch.resolve("out"), false);
    assertThat(failures).isEmpty();
    assertThat(shell.ok("diff -r --no-dereference in out; find out | wc -l")).isEqualTo("5");
  }

  @Test
  void theBuffersHoldNoPlaintextOnceTheCopyIsOver() throws IOException {
    Files.writeString(vault.resolve("file"), "plaintext");
    List<ByteBuffer> buffers = new CopyOnWriteArrayList<>();
    Volume observed =
        ObservedVolume.of(
            volume,
            (method, arguments) -> {
              if (method.equals("read")) {
                buffers.add((ByteBuffer) arguments.get(1));
              }
            });

    copyEntries(CofferFileSystem.over(observed).getPath("/"), local("out"), false);
    int ofTreeCopy = buffers.size();
    try (Volume other = TestVaults.unlock(TestVaults.create(scratch.resolve("other")))) {
      assertThat(new VaultCopy(observed, this).writeTo(other)).isTrue();
      // Those of that pass belong to the volume that is written.
      buffers.subList(ofTreeCopy, buffers.size()).clear();
      assertThat(new VaultCopy(observed, this).verify(other)).isTrue();
    }

    assertThat(ofTreeCopy).isPositive().isLessThan(buffers.size());
    assertThat(buffers).allMatch(used -> used.clear().equals(ByteBuffer.allocate(used.capacity())));
  }

  @Test
  void aFileThatReplacesAnotherIsSyncedBeforeItsRenameAndItsFolderAfter() throws IOException {
    Files.writeString(local("tree").resolve("file"), "new");
    Files.writeString(vault.resolve("file"), "old");
    List<String> calls = new CopyOnWriteArrayList<>();
    Volume observed = ObservedVolume.of(volume, (method, arguments) -> calls.add(method));

    copyEntries(local("tree"), CofferFileSystem.over(observed).getPath("/"), false);

    assertThat(calls)
        .filteredOn(Set.of("sync", "rename")::contains)
        .containsExactly("sync", "rename", "sync");
  }
}
