package dev.coffer.fuse.jnr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** Checks the parts that need no Mac. */
class MacDriverTest {
  @Test
  void theInstalledDriverIsFoundAndAMissingOneIsNamed(@TempDir Path root) throws IOException {
    assertThatThrownBy(() -> MacDriver.Kind.installedUnder(root))
        .hasMessageContaining("https://www.fuse-t.org");
    Path libraries = Files.createDirectories(root.resolve("usr/local/lib"));
    Files.createFile(libraries.resolve("libfuse-t.dylib"));
    Files.createFile(libraries.resolve("libfuse.2.dylib"));
    assertThat(MacDriver.Kind.installedUnder(root)).isEqualTo(MacDriver.Kind.FUSE_T);
    Files.createDirectories(root.resolve("Library/Filesystems/macfuse.fs"));
    assertThat(MacDriver.Kind.installedUnder(root)).isEqualTo(MacDriver.Kind.MACFUSE);
  }

  @Test
  void namesAreShownDecomposedAndEveryShownNameOpens(@TempDir Path scratch) throws IOException {
    try (Volume volume = TestVaults.unlock(TestVaults.create(scratch.resolve("vault")))) {
      PathVolume tree = new PathVolume(volume, Naming.DECOMPOSED, false, Runnable::run);
      tree.change(
          "/cafe\u0301",
          at -> volume.create(at.directory(), PathVolume.newName(at), Creation.DEFAULT).close());

      assertThat(volume.list(volume.root())).containsExactly(Name.of("caf\u00e9"));
      List<String> listed = new ArrayList<>();
      tree.list("/", (name, attributes) -> listed.add(name));
      assertThat(listed.subList(2, listed.size())).containsExactly("cafe\u0301");
      tree.rename("/cafe\u0301", "/the\u0301");
      assertThat(volume.list(volume.root())).containsExactly(Name.of("th\u00e9"));
    }
  }

  @Test
  @DisabledOnOs(value = WINDOWS, disabledReason = "No name holds a backslash")
  void aVaultsNameStaysOneOption() {
    var options = new MountOptions("/a,allow_other\\ 😀😀", null, true, false, false, null);
    assertThat(Driver.volumeName(options, 18)).isEqualTo("a allow_other  😀");
  }
}
