package dev.coffer.fs.nio;

import static dev.coffer.fs.testing.TestVaults.password;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.coffer.fs.Vaults;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;

/** Directory streams, attributes by name, the file store, and closing. */
class FileSystemTest extends OpenVaultFixture {
  @Test
  void aDirectoryStreamFiltersAndIteratesOnce() throws IOException {
    for (String name : List.of("a.txt", "b.txt", "c.png")) {
      Files.createFile(path(name));
    }
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(path("/"), "*.txt")) {
      assertThat(stream.iterator())
          .toIterable()
          .containsExactlyInAnyOrder(path("/a.txt"), path("/b.txt"));
      assertThatThrownBy(stream::iterator).isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void aWalkThatFollowsLinksNoticesALoop() throws IOException {
    Files.createSymbolicLink(Files.createDirectory(path("/d")).resolve("up"), path(".."));
    try (Stream<Path> walk = Files.walk(path("/"), FileVisitOption.FOLLOW_LINKS)) {
      assertThatThrownBy(walk::toList).hasCauseInstanceOf(FileSystemLoopException.class);
    }
  }

  @Test
  @DisabledOnOs(value = WINDOWS, disabledReason = "The storage has no modes")
  void attributesAreReadAndSetByName() throws IOException {
    Path file = Files.writeString(path("/f"), "text");
    var mode = PosixFilePermissions.fromString("r-x------");
    Files.setAttribute(file, "posix:permissions", mode);
    Files.setAttribute(file, "lastModifiedTime", FileTime.fromMillis(5000));
    assertThat(Files.readAttributes(file, "posix:size,permissions,lastModifiedTime"))
        .isEqualTo(
            Map.of("size", 4L, "permissions", mode, "lastModifiedTime", FileTime.fromMillis(5000)));
    assertThat(Files.readAttributes(file, "posix:*").keySet())
        .isEqualTo(Files.readAttributes(scratch, "posix:*").keySet());
    assertThat(Files.isExecutable(file)).isTrue();
    assertThatThrownBy(() -> Files.getAttribute(file, "colour"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Files.getAttribute(file, "dos:hidden"))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void ownersAreThoseOfTheStorage() throws IOException {
    Configuration posix = Configuration.unix().toBuilder().setAttributeViews("posix").build();
    try (FileSystem memory = Jimfs.newFileSystem(posix);
        FileSystem open = Vaults.open(TestVaults.create(memory.getPath("/vault")), password())) {
      var lookup = open.getUserPrincipalLookupService();
      Path file =
          Files.setOwner(
              Files.createFile(open.getPath("/f")), lookup.lookupPrincipalByName("guest"));
      Files.setAttribute(file, "posix:group", lookup.lookupPrincipalByGroupName("staff"));
      assertThat(Files.getOwner(file).getName()).isEqualTo("guest");
      assertThat(Files.readAttributes(file, PosixFileAttributes.class).group().getName())
          .isEqualTo("staff");
    }
  }

  @Test
  void storageWithoutModesOffersOnlyTheBasicView() throws IOException {
    try (FileSystem memory = Jimfs.newFileSystem(Configuration.windows());
        FileSystem open = Vaults.open(TestVaults.create(memory.getPath("C:\\vault")), password())) {
      Path file = Files.writeString(Files.createTempFile(open.getPath("/"), "a", "b"), "text");
      assertThat(open.supportedFileAttributeViews()).containsExactlyInAnyOrder("basic", "user");
      assertThat(Files.getFileAttributeView(file, PosixFileAttributeView.class)).isNull();
      assertThat(Files.isWritable(file)).isTrue();
      assertThat(Files.readString(Files.copy(file, open.getPath("/copy"), COPY_ATTRIBUTES)))
          .isEqualTo("text");
    }
  }

  @Test
  void theFileStoreHasTheSizeOfTheStorage() throws IOException {
    FileStore store = Files.getFileStore(path("/"));
    assertThat(vault.getFileStores()).containsExactly(store);
    assertThat(store.getTotalSpace()).isEqualTo(Files.getFileStore(folder).getTotalSpace());
    assertThat(store.getUsableSpace()).isBetween(1L, store.getTotalSpace());
    assertThat(store.supportsFileAttributeView(PosixFileAttributeView.class))
        .isEqualTo(!WINDOWS.isCurrentOs());
  }

  @Test
  void closingStoresWhatOpenChannelsWroteAndEndsAllUse() throws IOException {
    FileChannel file = FileChannel.open(path("/f"), CREATE, WRITE);
    file.write(UTF_8.encode("text"));
    vault.close();
    assertThat(file.isOpen()).isFalse();
    assertThatThrownBy(() -> Files.size(path("/f"))).isInstanceOf(ClosedFileSystemException.class);
    vault = Vaults.open(folder, password());
    assertThat(Files.readString(path("/f"))).isEqualTo("text");
  }

  @Test
  void closingAViewLeavesItsVolumeUnlocked() throws IOException {
    try (Volume volume = TestVaults.unlock(TestVaults.create(scratch.resolve("other")))) {
      try (FileSystem view = CofferFileSystem.over(volume)) {
        Files.writeString(view.getPath("/f"), "text");
      }
      try (FileSystem view = CofferFileSystem.over(volume)) {
        assertThat(Files.readString(view.getPath("/f"))).isEqualTo("text");
      }
    }
  }
}
