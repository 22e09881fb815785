package dev.coffer.fs.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Junctions, and a cloud's files and folders, as Java shows them on Windows. */
class ReparsePointsTest {
  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private final FakeReparsePoints windows = new FakeReparsePoints();
  private final Path tree = disk.getPath("/tree");
  private final Path elsewhere = disk.getPath("/elsewhere");

  @BeforeEach
  void makeTree() throws IOException {
    Files.createFile(Files.createDirectory(elsewhere).resolve("kept"));
    Files.createFile(Files.createDirectories(tree.resolve("cloud folder")).resolve("cloud file"));
    Files.createSymbolicLink(tree.resolve("junction"), elsewhere);
  }

  @AfterEach
  void close() throws IOException {
    disk.close();
  }

  @Test
  void deletingATreeEntersACloudFolderButNoJunction() throws IOException {
    TreeDeletion.deleteIfExists(windows.wrap(tree));

    assertThat(tree).doesNotExist();
    assertThat(elsewhere.resolve("kept")).exists();
  }

  @Test
  void aStoreSeesACloudsFilesAndFoldersButNoJunction() throws IOException {
    assertThat(typeOf("cloud folder/cloud file")).isEqualTo(Stat.Type.FILE);
    assertThat(typeOf("cloud folder")).isEqualTo(Stat.Type.FOLDER);
    assertThat(typeOf("junction")).isEqualTo(Stat.Type.OTHER);
  }

  private Stat.Type typeOf(String path) throws IOException {
    return AttributeLevel.BASIC.read(windows.wrap(tree.resolve(path))).type();
  }
}
