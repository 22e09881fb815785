package dev.coffer.fuse.jnr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes libfuse's calls for the open file {@code /dir/report}, and decides when time passes. */
class HiddenFilesTest {
  private static final String ALIAS = "/dir/.fuse_hidden0000000200000001";

  private final List<Runnable> delayed = new ArrayList<>();
  private Volume volume;
  private History history;
  private Path root;
  private PathVolume tree;
  private long handle;
  private WatchedVolume watched;

  @BeforeEach
  void openTheFile(@TempDir Path scratch) throws IOException {
    volume = TestVaults.unlock(TestVaults.create(scratch.resolve("vault")));
    root = CofferFileSystem.over(volume).getPath("/");
    Files.writeString(Files.createDirectory(root.resolve("dir")).resolve("report"), "old");
    Files.writeString(root.resolve("draft"), "new");
    history = HistoryVolume.historyOf(volume).orElseThrow();
    history.configure(HistorySettings.ON);
    watched = new WatchedVolume(volume);
    tree = new PathVolume(watched, Naming.AS_STORED, /* usesNfsClient= */ false, delayed::add);
    handle =
        tree.files.add(
            tree.find("/dir/report", at -> volume.open(at.existing(), Volume.Access.READ)), false);
  }

  @AfterEach
  void lock() throws IOException {
    volume.close();
  }

  private void hide() throws IOException {
    tree.renameOrHide("/dir/report", ALIAS);
  }

  private List<String> list(String path) throws IOException {
    List<String> names = new ArrayList<>();
    tree.list(path, (name, attributes) -> names.add(name));
    return names.subList(2, names.size());
  }

  private void letTimePass() {
    delayed.forEach(Runnable::run);
  }

  /** Returns the vault's files, which is what a kill would leave now. */
  private List<String> stored() throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.add(file + "=" + Files.readString(file));
      }
    }
    return files;
  }

  private void assertTheOldVersionStillWorks() throws IOException {
    ByteBuffer text = ByteBuffer.allocate(9);
    tree.files.get(handle).read(0, text);
    assertThat(UTF_8.decode(text.flip()).toString()).isEqualTo("old");
    assertThat(tree.<Long>find(ALIAS, at -> volume.attributes(at.existing()).size())).isEqualTo(3);
  }

  /** Opens the file on a drive with FUSE-T's settings instead. */
  private FakeNfsClient openThroughNfs() throws Exception {
    tree.release(handle);
    FakeMac mac = new FakeMac();
    Driver driver = new MacDriver(MacDriver.Kind.FUSE_T, mac, mac);
    tree = new PathVolume(watched, driver.naming(watched), driver.usesNfsClient(), delayed::add);
    return new FakeNfsClient(tree, "/dir/report");
  }

  @Test
  void aSaveThroughNfsIsOneStepEvenIfTheFileIsClosedMidway() throws Exception {
    FakeNfsClient client = openThroughNfs();
    client.moveAside();
    assertThat(stored()).containsExactlyInAnyOrder("/dir/report=old", "/draft=new");
    client.close();
    assertThat(stored()).containsExactlyInAnyOrder("/dir/report=old", "/draft=new");

    tree.renameOrHide("/draft", "/dir/report");
    client.removeAlias();
    letTimePass();
    assertThat(stored()).containsExactly("/dir/report=new");
    assertThat(history.versionsOf("/dir/report")).hasSize(1);
    assertThat(history.trash()).isEmpty();
  }

  @Test
  void aFileThatIsDeletedThroughNfsStaysReadableAndLeavesNothing() throws Exception {
    FakeNfsClient client = openThroughNfs();
    client.moveAside();
    assertThat(list("/dir")).isEmpty();
    letTimePass();
    assertThat(stored()).containsExactly("/draft=new");
    assertThat(client.read()).isEqualTo("old");

    client.close();
    client.removeAlias();
    assertThatIOException().isThrownBy(() -> tree.find(FakeNfsClient.ALIAS, at -> at.existing()));
  }

  @Test
  void theNfsClientMayRemoveItsAliasBeforeTheCloseArrives() throws Exception {
    FakeNfsClient client = openThroughNfs();
    client.moveAside();
    client.removeAlias();
    assertThat(client.read()).isEqualTo("old");
    client.close();

    assertThat(stored()).containsExactly("/draft=new");
    letTimePass();
    assertThat(tree.failedDeletions.events()).isEmpty();
  }

  @Test
  void theUnmountFinishesADeletionThroughNfs() throws Exception {
    openThroughNfs().moveAside();
    tree.releaseAll();
    assertThat(stored()).containsExactly("/draft=new");
  }

  @Test
  void aSaveIsOneStepInTheVaultAndAVersionInHistory() throws IOException {
    hide();
    assertThat(stored()).containsExactlyInAnyOrder("/dir/report=old", "/draft=new");

    tree.renameOrHide("/draft", "/dir/report");
    letTimePass();
    assertThat(stored()).containsExactly("/dir/report=new");
    assertTheOldVersionStillWorks();

    tree.unlink(ALIAS);
    assertThat(stored()).containsExactly("/dir/report=new");
    assertThat(history.versionsOf("/dir/report")).hasSize(1);
    assertThat(history.trash()).isEmpty();
  }

  @Test
  void aSaveThatFailsLeavesTheOldVersionItsName() throws IOException {
    hide();
    assertThatIOException().isThrownBy(() -> tree.renameOrHide("/gone/draft", "/dir/report"));
    letTimePass();
    tree.release(handle);

    assertThat(stored()).contains("/dir/report=old");
    assertThat(list("/dir")).containsExactly("report");
  }

  @Test
  void aDeletionShowsAtOnceAndReachesTheVaultWhileTheFileIsOpen() throws IOException {
    hide();
    assertThat(list("/dir")).isEmpty();
    assertThatIOException().isThrownBy(() -> tree.find("/dir/report", at -> at.existing()));

    letTimePass();
    assertThat(stored()).containsExactly("/draft=new");
    assertTheOldVersionStillWorks();
    assertThat(history.trash())
        .extracting(item -> item.top().path())
        .containsExactly("/dir/report");
  }

  @Test
  void theLastCloseFinishesADeletion() throws IOException {
    hide();
    tree.release(handle);
    assertThat(stored()).containsExactly("/draft=new");
  }

  @Test
  void syncingTheDirectoryFinishesADeletion() throws IOException {
    hide();
    tree.syncDirectory("/dir");
    assertThat(stored()).containsExactly("/draft=new");
  }

  @Test
  void theNameCanBeMadeAgainAtOnce() throws IOException {
    hide();
    tree.create(
        "/dir/report", at -> volume.create(at.directory(), at.vacancy(), Creation.DEFAULT).close());
    letTimePass();
    assertThat(stored()).contains("/dir/report=");
  }

  @Test
  void aDirectoryCanTakeTheNameAtOnce() throws IOException {
    Files.createDirectory(root.resolve("other"));
    hide();
    tree.renameOrHide("/other", "/dir/report");
    letTimePass();
    assertThat(root.resolve("dir/report")).isDirectory();
  }

  @Test
  void theFileDoesNotComeBackInARenamedDirectory() throws IOException {
    hide();
    tree.renameOrHide("/dir", "/moved");
    assertThat(list("/moved")).isEmpty();
  }

  @Test
  void aFileThatWasReplacedFromElsewhereIsSavedInOneStepToo() throws IOException {
    history.configure(HistorySettings.OFF);
    Files.delete(root.resolve("dir/report"));
    Files.writeString(root.resolve("dir/report"), "synced");

    hide();

    assertThat(stored()).containsExactlyInAnyOrder("/dir/report=synced", "/draft=new");
  }

  @Test
  void aClosedFileMayHaveANameLikeAnAlias() throws IOException {
    tree.release(handle);
    hide();
    letTimePass();
    assertThat(stored()).contains(ALIAS + "=old");
  }

  @Test
  void everyFailedDeletionIsAnEvent() throws IOException {
    watched.failsToUnlink = true;
    for (int n = 0; n < 101; n++) {
      String path = Files.createFile(root.resolve("file " + n)).toString();
      assertThatIOException().isThrownBy(() -> tree.deleteOrNote(path, () -> tree.unlink(path)));
    }
    assertThat(tree.failedDeletions.events()).hasSize(101);
  }

  @Test
  void withoutAnNfsClientItsAliasIsAnOrdinaryName() throws IOException {
    tree.renameOrHide("/dir/report", FakeNfsClient.ALIAS);
    letTimePass();
    assertThat(stored()).contains(FakeNfsClient.ALIAS + "=old");
  }

  @Test
  void aDeletionThatFailsIsAnEventUntilOneSucceeds() throws IOException {
    watched.failsToUnlink = true;
    hide();
    letTimePass();
    assertThat(list("/dir")).containsExactly("report");
    assertThat(tree.failedDeletions.events())
        .containsExactly(new Event(Event.Type.NOT_DELETED, "/dir/report"));

    watched.failsToUnlink = false;
    tree.unlink("/dir/report");
    assertThat(tree.failedDeletions.events()).isEmpty();
  }
}
