package dev.coffer.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.coffer.app.base.AppException;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.KnownForeignVaults;
import dev.coffer.fs.testing.OtherTools;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.vault.UnfinishedMark;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a conversion does with damage, with odd entries, and after it was cut short. */
class ForeignDamageTest extends ForeignFixture {
  @BeforeEach
  void plantFiles() throws IOException {
    Files.writeString(plain.resolve("good"), "text");
    Files.write(plain.resolve("large"), Samples.bytes(200_000, 0));
  }

  private Set<String> convertedNames() throws IOException {
    return converted(Trees::content).keySet();
  }

  /** Returns the stored files, the largest first. */
  private List<Path> storedFiles() throws Exception {
    return shell
        .ok("find old -type f -printf '%s %p\\n' | sort -rn | cut -d' ' -f2")
        .lines()
        .map(folder::resolve)
        .toList();
  }

  private static void flipByte(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gocryptfs", "encfs", "rclone", "securefs"})
  void aWrongPasswordMakesNothingAndAChangedFileIsLeftOut(String tool) throws Exception {
    switch (tool) {
      case "gocryptfs" -> tools.gocryptfs("");
      case "encfs" -> tools.encfs("x 1 256 1024 1 y y y y 0 y");
      case "rclone" -> tools.rclone("");
      default -> tools.securefs("--pbkdf scrypt -r 16", "");
    }
    flipByte(storedFiles().get(0));
    secret = "café au lait";
    assertThat(AppException.of(catchThrowable(() -> convert(old()))).kind())
        .isEqualTo(AppException.Kind.WRONG_PASSWORD);
    assertThat(folder.resolve("new")).doesNotExist();

    secret = OtherTools.PASSWORD;
    assertThat(convert(old()).damaged()).isEqualTo(1);
    assertThat(failures).containsOnlyKeys("/large");
    assertThat(convertedNames()).containsExactly("good");
  }

  @Test
  void aChangedOrMissingBlockOfCryfsIsDamage() throws Exception {
    CheapCryfsConfig.write(folder.resolve("old"), "xchacha20-poly1305", 32_768);
    tools.cryfs();
    List<Path> blocks = storedFiles().stream().filter(f -> !f.endsWith("cryfs.config")).toList();
    assertThat(blocks).hasSizeGreaterThan(8);
    try (Volume volume = old().openToReadFiles(home(), giving(secret))) {
      Path top = CofferFileSystem.over(volume).getPath("/");
      assertThat(Trees.snapshot(top)).isEqualTo(Trees.snapshot(plain));
    }
    for (int i = 0; i < blocks.size(); i++) {
      byte[] whole = Files.readAllBytes(blocks.get(i));
      switch (i % 3) {
        case 0 -> flipByte(blocks.get(i));
        case 1 -> Files.delete(blocks.get(i));
        default -> Files.write(blocks.get(i), Files.readAllBytes(blocks.get(0)));
      }
      try (Volume volume = old().openToReadFiles(home(), giving(secret))) {
        assertThatThrownBy(() -> Trees.snapshot(CofferFileSystem.over(volume).getPath("/")))
            .hasMessageContaining("Damaged: the block");
      }
      Files.write(blocks.get(i), whole);
    }
  }

  @Test
  void entriesThatAVaultCannotTakeAreNamedAndLeftOut() throws Exception {
    Files.writeString(plain.resolve("é"), "composed");
    Files.writeString(plain.resolve("e\u0301"), "decomposed");
    tools.gocryptfs("");
    shell.ok("touch old/.DS_Store 'old/copy (1)'");

    assertThat(convert(old()).damaged()).isEqualTo(2);
    assertThat(failures.get("/")).contains("'copy (1)' does not decrypt").doesNotContain("Store");
    assertThat(failures.get("/é")).contains("spelled otherwise");
    try (Volume volume = old().openToReadFiles(home(), giving(secret))) {
      assertThat(Files.readString(CofferFileSystem.over(volume).getPath("/é")))
          .isEqualTo("composed");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-plaintextnames"})
  void pipesAndNamesThatAreNotUtf8AreKept(String options) throws Exception {
    shell.ok("cd plain; mkfifo -m 640 pipe; touch $'\\xff'; ln -s $'\\xfe' link");
    tools.gocryptfs(options);

    assertThat(convert(old()).damaged()).isZero();
    assertThat(
            converted(
                (path, about) ->
                    about.isSymbolicLink() ? Files.readSymbolicLink(path).toString() : "file"))
        .containsEntry("pipe", "/.coffer-special-v1/fifo/0640")
        .containsEntry("link", Character.toString(0x10FEFE))
        .containsEntry(Character.toString(0x10FEFF), "file");
  }

  @Test
  void noLinkIsFollowedOutOfTheFolderAndNoPipeIsOpened() throws Exception {
    shell.ok("mkdir plain/one; touch plain/one/file plain/$(printf 'x%.0s' {1..250})");
    tools.gocryptfs("");
    shell.ok(
        """
        iv=$(echo old/*/gocryptfs.diriv); mv $iv outside; ln -s "$PWD/outside" $iv
        name=$(echo old/*.name); rm $name; mkfifo $name
        """);

    assertThat(convert(old()).damaged()).isEqualTo(2);
    assertThat(failures.get("/one")).contains("gocryptfs.diriv");
    assertThat(convertedNames()).containsExactly("good", "large", "one");
  }

  @Test
  void aDirectoryThatBecomesALinkIsNotEntered() throws Exception {
    shell.ok("mkdir -p plain/one/two outside/two; touch outside/two/private");
    tools.gocryptfs("-plaintextnames");
    try (Volume volume = old().openToReadFiles(home(), giving(secret))) {
      Node two = volume.lookup(volume.lookup(volume.root(), Name.of("one")), Name.of("two"));
      shell.ok("rm -r old/one; ln -s ../outside old/one");
      assertThatThrownBy(() -> volume.list(two)).hasMessageContaining("a link");
    }
  }

  @Test
  void aCopyResumesOnlyFromTheSameVaultAndKeepsHardLinks() throws Exception {
    Files.createLink(plain.resolve("twin"), plain.resolve("good"));
    tools.gocryptfs("");
    open(old()).close();
    VaultAccess other = VaultAccess.byPassword(KnownForeignVaults.rclone(folder.resolve("other")));
    secret = KnownForeignVaults.RCLONE_PASSWORD;
    assertThatThrownBy(() -> convert(other)).hasMessageContaining("not a copy of this vault");

    secret = OtherTools.PASSWORD;
    assertThat(convert(old()).files()).isEqualTo(3);
    assertThat(UnfinishedMark.isIn(folder.resolve("new"))).isFalse();
    try (Volume volume = TestVaults.unlock(folder.resolve("new"))) {
      assertThat(volume.lookup(volume.root(), Name.of("twin")))
          .isSameAs(volume.lookup(volume.root(), Name.of("good")));
    }
  }
}
