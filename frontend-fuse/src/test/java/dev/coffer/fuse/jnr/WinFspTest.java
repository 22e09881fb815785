package dev.coffer.fuse.jnr;

import static dev.coffer.fs.testing.Conditions.await;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.DriveLetters;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.frontend.WindowsNames;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Volume;
import java.lang.reflect.Proxy;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@EnabledIfSystemProperty(
    named = StandIn.PROPERTY,
    matches = ".+",
    disabledReason = "scripts/test --windows runs it")
class WinFspTest {
  private static final String DONE = "0";

  @TempDir Path scratch;

  private final StandIn driver = StandIn.load();
  private Path vault;
  private WatchedVolume volume;
  private WinFspFrontend frontend = new WinFspFrontend();
  private Mount mount;

  @BeforeEach
  void unlockNewVault() throws Exception {
    vault = TestVaults.create(scratch.resolve("Taxes, 2026"));
    unlock(null, /* readOnly= */ false);
  }

  private void unlock(Path place, boolean readOnly) throws Exception {
    volume = new WatchedVolume(VaultFolder.read(vault).unlock(TestVaults.password(), readOnly));
    mount =
        frontend.mount(volume, new MountOptions(vault.toString(), place, true, false, false, null));
  }

  @AfterEach
  void lock() throws Exception {
    mount.forceUnmount();
    mount.ended().get(60, SECONDS);
    volume.close();
  }

  private void write(String path, String text) {
    long file = Long.parseLong(driver.call_create(path));
    assertThat(driver.call_write(file, 0, text)).isEqualTo("" + text.length());
    assertThat(driver.call_release(file)).isEqualTo(DONE);
  }

  private String read(String path) {
    long file = Long.parseLong(driver.call_open(path, 0));
    String text = driver.call_read(file, 0);
    driver.call_release(file);
    return text;
  }

  private List<String> list(String path) {
    return Stream.of(driver.call_readdir(path).split("/", 0)).skip(2).toList();
  }

  @Test
  void theDriveGetsAFreeLetterTheVaultsNameAndOnlyItsOwnersAccess() throws Exception {
    Path letter = mount.location().orElseThrow();
    assertThat(DriveLetters.isLetter(letter)).isTrue();
    assertThat(DriveLetters.free()).doesNotContain(letter);
    assertThat(driver.call_settings())
        .contains("uid=-1,gid=-1", ";;;OW)")
        .doesNotContain("VolumePrefix")
        .endsWith("volname=Taxes  2026 case-insensitive=1 read-only=0 flush=0");
    mount.unmount();
    assertThat(DriveLetters.free()).contains(letter);
  }

  @Test
  void aFolderServesTooAndATakenLetterOrAFullFolderIsRefused() throws Exception {
    lock();
    Path folder = Files.createDirectories(scratch.resolve("drive/taken")).getParent();
    for (Path place : List.of(Path.of("C:\\"), folder)) {
      assertThatThrownBy(() -> unlock(place, false))
          .isInstanceOf(MountException.class)
          .hasMessageContaining("; choose a");
      volume.close();
    }
    Files.delete(folder.resolve("taken"));
    unlock(folder, /* readOnly= */ true);
    assertThat(driver.call_settings()).contains("read-only=1");
    assertThat(driver.call_mkdir("/new")).isEqualTo("EROFS");
    mount.unmount();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void sizesTimesAndOffsetsPastFourGibibytesCrossTheStructsWhole() {
    long file = Long.parseLong(driver.call_create("/Grüße 日本"));
    driver.call_write(file, 0, "hello world");
    assertThat(driver.call_fgetattr("", file)).contains("size=11");
    assertThat(driver.call_ftruncate(file, 5)).isEqualTo(DONE);
    assertThat(driver.call_read(file, 1)).isEqualTo("ello");
    assertThat(driver.call_read(file, (1L << 32) + 1)).isEmpty();
    assertThat(driver.call_utimens("/Grüße 日本", 5_000_000_000L, 123_456_000)).isEqualTo(DONE);
    assertThat(driver.call_fsync(file) + driver.call_release(file) + driver.call_fsyncdir("/"))
        .isEqualTo("000");

    assertThat(driver.call_getattr("/Grüße 日本"))
        .isEqualTo("mode=100644 links=1 size=5 modified=5000000000.123456000 born=yes");
    assertThat(list("/")).containsExactly("Grüße 日本");
    assertThat(driver.call_fgetattr("/", -1)).startsWith("mode=40755");
    assertThat(driver.call_statfs()).matches("bytes=\\d{9,} longest=255");
  }

  @Test
  void errorsHaveTheNumbersOfMicrosoftsLibrary() {
    driver.call_mkdir("/full");
    write("/full/file", "text");
    driver.call_symlink("loop", "/loop");
    assertThat(driver.call_getattr("/missing")).isEqualTo("ENOENT");
    assertThat(driver.call_mkdir("/full")).isEqualTo("EEXIST");
    assertThat(driver.call_rmdir("/full")).isEqualTo("ENOTEMPTY");
    assertThat(driver.call_mkdir("/" + "n".repeat(300))).isEqualTo("ENAMETOOLONG");
    assertThat(driver.call_getattr("/full/file/x")).isEqualTo("ENOTDIR");
    assertThat(driver.call_getattr("/loop/.")).isEqualTo("ELOOP");
    assertThat(driver.call_readlink("/")).isEqualTo("EINVAL");
    assertThat(driver.call_readlink("/loop")).isEqualTo("loop");
  }

  @Test
  void extendedAttributesHaveNoPrefix() throws Exception {
    write("/File", "text");

    assertThat(driver.call_setxattr("/FILE", "Größe", "large", 0)).isEqualTo(DONE);
    assertThat(driver.call_setxattr("/file", "TAG", "red", 0)).isEqualTo(DONE);
    assertThat(driver.call_setxattr("/file", "TAG", "blue", 1)).isEqualTo("EEXIST");
    assertThat(driver.call_listxattr("/file")).isEqualTo("Größe/TAG/");
    assertThat(driver.call_getxattr("/file", "Größe", 5)).isEqualTo("large");
    assertThat(driver.call_getxattr("/file", "Größe", 4)).isEqualTo("ERANGE");
    assertThat(driver.call_removexattr("/file", "TAG")).isEqualTo(DONE);
    assertThat(driver.call_getxattr("/file", "TAG", 9)).isEqualTo("ENODATA");
    assertThat(volume.xattrs(volume.lookup(volume.root(), Name.of("File"))).names())
        .containsExactly("Größe");
  }

  @Test
  void caseIsIgnoredAndKept() {
    driver.call_mkdir("/Papers");
    write("/PAPERS/Ärger.txt", "old");
    assertThat(read("/papers/äRGER.TXT")).isEqualTo("old");
    assertThat(driver.call_create("/Papers/ärger.txt")).isEqualTo("EEXIST");
    assertThat(driver.call_getpath("/PAPERS/ÄRGER.TXT")).isEqualTo("/Papers/Ärger.txt");

    assertThat(driver.call_rename("/papers", "/PAPERS")).isEqualTo(DONE);
    write("/papers/draft", "new");
    assertThat(driver.call_rename("/papers/DRAFT", "/papers/ärger.TXT")).isEqualTo(DONE);
    assertThat(list("/")).containsExactly("PAPERS");
    assertThat(list("/papers")).containsExactly("ärger.TXT");
    assertThat(read("/Papers/ÄRGER.txt")).isEqualTo("new");
  }

  @Test
  void namesFromOtherSystemsAreListedAndOpen() throws Exception {
    List<String> names =
        List.of("con.txt", "dot.", "dot", "space ", "a:b", "a\uf03ab", "Twin", "twin");
    try (FileSystem files = CofferFileSystem.over(volume)) {
      for (String name : names) {
        Files.writeString(files.getPath("/" + name), "file " + names.indexOf(name));
      }
    }
    assertThat(list("/")).noneMatch(WindowsNames::isMisread);
    assertThat(list("/").stream().map(shown -> read("/" + shown)).distinct()).hasSize(names.size());
    list("/").forEach(shown -> assertThat(driver.call_unlink("/" + shown)).isEqualTo(DONE));
    assertThat(volume.list(volume.root())).isEmpty();
  }

  @Test
  void aDamagedFileOpensSoThatItCanBeRemovedButDoesNotRead() throws Exception {
    Files.writeString(TestVaults.storedPath(vault, "broken"), "no header");
    assertThat(read("/broken")).isEqualTo("EIO");
    assertThat(driver.call_unlink("/broken")).isEqualTo(DONE);
  }

  @Test
  void lookingAtRenamingAndDeletingAFileDoNotOpenItsContent() {
    write("/online", "text");

    long file = Long.parseLong(driver.call_open("/online", 0));
    assertThat(driver.call_fgetattr("/online", file)).contains("size=4");
    assertThat(driver.call_rename("/online", "/moved")).isEqualTo(DONE);
    assertThat(driver.call_unlink("/moved") + driver.call_release(file)).isEqualTo("00");

    assertThat(volume.opens).hasValue(0);
  }

  @Test
  void aFileThatWasNotReadYetStaysReadableWhenItIsReplacedOrDeleted() {
    write("/saved", "old");
    write("/draft", "new");
    long replaced = Long.parseLong(driver.call_open("/saved", 0));
    driver.call_rename("/draft", "/saved");
    long deleted = Long.parseLong(driver.call_open("/saved", 0));
    long deleter = Long.parseLong(driver.call_open("/saved", 0));
    assertThat(driver.call_unlink("/saved") + driver.call_release(deleter)).isEqualTo("00");

    assertThat(driver.call_read(replaced, 0) + driver.call_read(deleted, 0)).isEqualTo("oldnew");
  }

  @Test
  void aFileThatASyncClientChangesBeforeItsFirstReadGivesTheNewVersion() throws Exception {
    write("/synced", "old");
    write("/other", "newer");
    long file = Long.parseLong(driver.call_open("/synced", 0));
    Files.copy(
        TestVaults.storedPath(vault, "other"),
        TestVaults.storedPath(vault, "synced"),
        REPLACE_EXISTING);

    assertThat(driver.call_read(file, 0)).isEqualTo("newer");
    assertThat(driver.call_fgetattr("/synced", file)).contains("size=5");
  }

  @Test
  void aHandleThatWasOpenedReadOnlyTakesMappedWritesAndAnOverwrite() {
    write("/file", "text");
    long mapped = Long.parseLong(driver.call_open("/file", 0));
    assertThat(driver.call_read(mapped, 0)).isEqualTo("text");
    assertThat(driver.call_write(mapped, 0, "n")).isEqualTo("1");
    driver.call_release(mapped);
    assertThat(read("/file")).isEqualTo("next");

    long overwritten = Long.parseLong(driver.call_open("/file", 0));
    assertThat(driver.call_ftruncate(overwritten, 0)).isEqualTo(DONE);
    driver.call_release(overwritten);
    assertThat(read("/file")).isEmpty();
  }

  @Test
  void aFailedDeletionIsAnEventUntilOneSucceedsAndANoticeAtTheLock() throws Exception {
    driver.call_mkdir("/Full");
    write("/full/Held", "text");
    volume.failsToUnlink = true;
    driver.call_unlink("/full/held");
    driver.call_unlink("/missing");
    driver.call_rmdir("/full");
    assertThat(mount.events())
        .containsExactly(
            new Event(Event.Type.NOT_DELETED, "/Full/Held"),
            new Event(Event.Type.NOT_DELETED, "/Full"));

    volume.failsToUnlink = false;
    driver.call_unlink("/full/held");
    assertThat(mount.events()).extracting(Event::path).containsExactly("/Full");
    mount.unmount();
    assertThat(mount.closingNotices()).singleElement().asString().startsWith("1 of the deletions");
  }

  @Test
  void eachWriteIsSyncedIfTheFileWasOpenedToWriteThrough() {
    driver.set_write_through(1);
    long created = Long.parseLong(driver.call_create("/log"));
    long opened = Long.parseLong(driver.call_open("/log", 1));
    driver.set_write_through(0);
    long ordinary = Long.parseLong(driver.call_open("/log", 1));

    driver.call_write(ordinary, 0, "a");
    assertThat(volume.syncs).hasValue(0);
    driver.call_write(created, 1, "b");
    driver.call_write(opened, 2, "c");
    assertThat(volume.syncs).hasValue(2);
  }

  /** Returns a file's content as a kill would leave it now. */
  private String stored(String path) throws Exception {
    try (Volume second = VaultFolder.read(vault).unlock(TestVaults.password(), true);
        FileSystem files = CofferFileSystem.over(second)) {
      return Files.readString(files.getPath(path));
    }
  }

  @Test
  void eachChangeIsStoredWithoutASyncBeforeTheCloseArrives() throws Exception {
    write("/saved", "old");
    long file = Long.parseLong(driver.call_open("/saved", 1));
    driver.call_ftruncate(file, 0);

    driver.call_write(file, 0, "new");
    assertThat(stored("/saved")).isEqualTo("new");
    driver.call_ftruncate(file, 4);
    assertThat(stored("/saved")).isEqualTo("new\0");
    assertThat(volume.syncs).hasValue(0);
  }

  @Test
  void aListingBringsTheAttributesAlongWithoutOpeningAnyFile() {
    write("/file", "text");
    driver.call_mkdir("/folder");

    assertThat(driver.call_readdir_plus("/"))
        .contains("file mode=100644 size=4/", "folder mode=40755");
    assertThat(volume.opens).hasValue(0);
  }

  @Test
  void aThreadOfWinFspStaysAttachedToTheJvmUntilItEnds() {
    driver.call_from_own_thread(5);

    assertThat(volume.threads).singleElement().matches(thread -> !thread.isAlive());
  }

  @Test
  void aNetworkDriveHasAShareOfItsOwnAndNeedsALetter() throws Exception {
    lock();
    frontend = new WinFspNetworkFrontend();
    Path folder = Files.createDirectory(scratch.resolve("drive"));
    assertThatThrownBy(() -> unlock(folder, false)).hasMessageContaining("needs a letter");
    volume.close();

    unlock(null, /* readOnly= */ false);
    assertThat(driver.call_settings()).containsPattern("VolumePrefix=/coffer/Taxes-2026-\\w{6},");
  }

  @Test
  void ctrlCReachesTheJvmAlthoughWinFspAddsItsHandlerLate() throws Exception {
    AtomicBoolean wasSignalled = new AtomicBoolean();
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    signal
        .getMethod("handle", signal, handler)
        .invoke(
            null,
            signal.getConstructor(String.class).newInstance("INT"),
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {handler},
                (proxy, method, arguments) -> wasSignalled.getAndSet(true)));
    driver.add_console_handler();

    await()
        .until(
            () -> {
              driver.press_ctrl_c();
              return wasSignalled.get();
            });
  }

  @Test
  void anOpenFileBarsAGentleUnmountAndAForcedOneKeepsItsData() throws Exception {
    long file = Long.parseLong(driver.call_create("/open"));
    assertThatThrownBy(mount::unmount).isInstanceOf(DriveBusyException.class);
    driver.call_write(file, 0, "late");
    lock();
    unlock(null, /* readOnly= */ false);
    assertThat(read("/open")).isEqualTo("late");
  }
}
