package dev.coffer.fs.vault;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.journal.Stage;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.store.OpenFileRules;
import dev.coffer.fs.testing.BehaviourSuite;
import dev.coffer.fs.testing.StrictStore;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The behaviour suite on storage that does not treat open files as POSIX does. */
@Tag("slow")
class OpenFileRulesTest {
  abstract static class Suite extends BehaviourSuite {
    final StrictStore storage;
    private Volume volume;
    private FileSystem files;

    Suite(OpenFileRules rules) {
      storage = new StrictStore(rules);
    }

    @Override
    protected Path unlock(Path vault) throws IOException {
      volume = FakeStorage.unlock(vault, storage);
      files = CofferFileSystem.over(volume);
      return files.getPath("/");
    }

    @Override
    protected void lock() throws IOException {
      files.close();
      volume.close();
      assertThat(Trees.names(vault())).noneMatch(name -> name.startsWith(Stage.PREFIX));
    }
  }

  @Nested
  class OnWindows extends Suite {
    OnWindows() {
      super(OpenFileRules.WINDOWS);
    }
  }

  @Nested
  class OnRclone extends Suite {
    OnRclone() {
      super(OpenFileRules.UNRELIABLE_UNLINK);
    }

    @Test
    void aFolderCanTakeTheNameOfAFileThatWasJustClosed() throws Exception {
      Files.delete(Files.writeString(path("notes"), "old"));

      Files.writeString(Files.createDirectory(path("notes")).resolve("first"), "new");

      relock();
      assertThat(Files.readString(path("notes/first"))).isEqualTo("new");
    }
  }

  @Nested
  class OnSmb extends Suite {
    OnSmb() {
      super(OpenFileRules.SMB);
    }

    @Test
    void aSaveByRenameWorksWhileAnotherClientHasTheOldVersionOpen() throws Exception {
      Files.writeString(path("report"), "old");
      storage.holdOpen(
          vault()
              .relativize(TestVaults.storedPath(vault(), "report"))
              .toString()
              .replace('\\', '/'));

      Files.move(Files.writeString(path("draft"), "new"), path("report"), ATOMIC_MOVE);

      relock();
      assertThat(Trees.names(root())).containsExactly("report");
      assertThat(Files.readString(path("report"))).isEqualTo("new");
    }
  }
}
