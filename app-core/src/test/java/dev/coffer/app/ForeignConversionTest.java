package dev.coffer.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.keys.VaultAccess;
import dev.coffer.fs.foreign.ForeignHints;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.Tags;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.transfer.VaultCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Vaults that the real tools have made convert into the tree that went into them. */
class ForeignConversionTest extends ForeignFixture {
  private static final String DEFAULT_COSTS = "coffer.defaultKeyCosts";

  /** The clear bytes in a block, for each tool and setting that is tried. */
  private static final List<Integer> BLOCKS = List.of(496, 512, 1016, 1024, 4096, 16_384, 65_536);

  private boolean comparesModes = true;
  private boolean comparesXattrs;

  @BeforeEach
  void plantTree() throws Exception {
    Path sizes = Files.createDirectory(plain.resolve("sizes"));
    Files.createFile(sizes.resolve("0"));
    Files.writeString(sizes.resolve("1"), "x");
    for (int block : BLOCKS) {
      for (int size : List.of(block - 1, block, block + 1)) {
        Files.write(sizes.resolve("" + size), Samples.bytes(size, size));
      }
    }
    Files.write(sizes.resolve("large"), Samples.bytes(300_000, 0));
    Path names = Files.createDirectories(plain.resolve("a b/ü/語 🔒"));
    for (String name :
        List.of(
            ".dot", "-", "trailing. ", "e\u0301", "a\nb", "\u240a", "%s\\*?:\"", "x".repeat(16))) {
      Files.writeString(names.resolve(name), name);
    }
    Files.writeString(names.resolve(Samples.name("ж", 127)), "as long as every tool allows");
    shell.ok(
        """
        cd plain
        mkdir empty
        printf x | dd of=hole bs=1 seek=150000 status=none
        printf x >ends-in-hole; truncate -s 70001 ends-in-hole
        ln -s '../a b/./ü' sizes/relative; ln -s sizes/1 link
        chmod 750 sizes/1 empty; chmod 444 sizes/0
        find . -exec touch -h -d '2001-02-03 04:05:06' {} +
        """);
  }

  private void addAbsoluteLink() throws IOException {
    Files.createSymbolicLink(plain.resolve("absolute"), Path.of("/no/such place"));
  }

  private void addXattrs() throws Exception {
    comparesXattrs = shell.run("setfattr -n user.empty plain/hole").code() == 0;
    if (comparesXattrs) {
      Tags.tag(plain.resolve("hole"), "colour", "red");
      Tags.tag(plain.resolve("empty"), "größe", "none");
    }
  }

  private String describe(Path path, BasicFileAttributes attributes) throws IOException {
    String content = Trees.content(path, attributes);
    if (attributes.isSymbolicLink() || (attributes.isDirectory() && !comparesModes)) {
      return content;
    }
    return String.join(
        " ",
        content,
        "" + attributes.lastModifiedTime().toInstant().getEpochSecond(),
        PosixFilePermissions.toString(Files.getPosixFilePermissions(path)),
        comparesXattrs ? Tags.tags(path).toString() : "");
  }

  private void assertConvertsWhole(VaultAccess from) throws Exception {
    String stored = "find old -printf '%p %s %m %T@ %C@\\n' | sort";
    String before = shell.ok(stored);
    VaultCopy.Result result = convert(from);
    assertThat(failures).isEmpty();
    assertThat(result.losses()).isEmpty();
    assertThat(converted(this::describe)).isEqualTo(Trees.snapshot(plain, this::describe));
    assertThat(shell.ok(stored)).isEqualTo(before);
    TreeDeletion.deleteIfExists(folder.resolve("new"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-aessiv -raw64=false",
        "-xchacha -deterministic-names -longnamemax 62",
        "-plaintextnames"
      })
  void gocryptfsOpensWithItsPasswordAndWithItsMasterKeyAlone(String options) throws Exception {
    addAbsoluteLink();
    addXattrs();
    Files.writeString(plain.resolve(Samples.name("語", 255)), "the longest name");
    tools.gocryptfs(options);
    assertConvertsWhole(old());
    Files.delete(folder.resolve("old/gocryptfs.conf"));
    secret = Files.readString(folder.resolve("master-key"));
    assertConvertsWhole(old(null, new ForeignHints(true, null)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-aessiv"})
  void gocryptfsAsBeforeVersion13(String options) throws Exception {
    tools.gocryptfsWithoutHkdf(options);
    secret = Files.readString(folder.resolve("master-key"));
    assertConvertsWhole(old(null, new ForeignHints(true, null)));
  }

  @Test
  void aBackupOfGocryptfsReverseMode() throws Exception {
    Files.writeString(plain.resolve(Samples.name("語", 255)), "the longest name");
    tools.gocryptfsReverse();
    assertConvertsWhole(old("reverse.conf", ForeignHints.NONE));
  }

  /**
   * In expert mode, the answers are the cipher, its bits, the block size, the names, chained names,
   * file IVs, chained file IVs if both are on, MACs, random bytes and holes.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "standard",
        "x 1 256 1024 1 y y y y 0 y",
        "x 1 128 512 2 y y n y 8 n",
        "x 2 160 512 4 n n n 0 y",
        "x 1 256 4096 3 n y n 0 y"
      })
  void encfs(String answers) throws Exception {
    addAbsoluteLink();
    addXattrs();
    tools.encfs(answers);
    assertConvertsWhole(old());
    boolean hasMacs = answers.matches(".* y \\d .");
    assertThat(warnings.toString().contains("cannot detect damage")).isEqualTo(!hasMacs);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "password2 = $(echo pepper | rclone obscure -)\nfilename_encoding = base64\ndirectory_name_encryption = false",
        "filename_encryption = off"
      })
  void rclone(String settings) throws Exception {
    addAbsoluteLink();
    comparesModes = false; // Older versions set nothing on a directory.
    tools.rclone(settings);
    secret = "not asked for";
    assertConvertsWhole(remote());
  }

  @ParameterizedTest
  @CsvSource({"xchacha20-poly1305, 16384", "aes-256-gcm, 512", "aes-128-gcm, 4096"})
  void cryfs(String cipher, int blockSize) throws Exception {
    addAbsoluteLink();
    CheapCryfsConfig.write(folder.resolve("old"), cipher, blockSize);
    tools.cryfs();
    assertConvertsWhole(old());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--pbkdf scrypt -r 16",
        "--pbkdf pkcs5-pbkdf2-hmac-sha256 -r 9 --max-padding 300 --block-size 512 --iv-size 16"
      })
  void securefs(String options) throws Exception {
    addAbsoluteLink();
    tools.securefs(options, "");
    assertConvertsWhole(old());
  }

  @Test
  void securefsWithAKeyFileAndNoPassword() throws Exception {
    Files.write(folder.resolve("key"), Samples.bytes(100, 0));
    tools.securefs("--pbkdf scrypt -r 16", "--keyfile key");
    secret = " ";
    assertConvertsWhole(old("key", ForeignHints.NONE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"encfs", "cryfs", "securefs"})
  @EnabledIfSystemProperty(named = DEFAULT_COSTS, matches = "true")
  void atTheToolsOwnKeyCost(String tool) throws Exception {
    switch (tool) {
      case "encfs" -> tools.encfs("p");
      case "cryfs" -> tools.cryfs();
      default -> tools.securefs("", "");
    }
    assertConvertsWhole(old());
  }
}
