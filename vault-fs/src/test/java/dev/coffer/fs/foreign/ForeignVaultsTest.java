package dev.coffer.fs.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.cryfs.BlobProbe;
import dev.coffer.fs.foreign.securefs.SqliteFile;
import dev.coffer.fs.testing.KnownForeignVaults;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recognising folders, and configurations that are unusual, unsupported or hostile. */
class ForeignVaultsTest {
  @TempDir Path folder;

  private ForeignVault recognise(ForeignHints hints) throws IOException {
    Path rclone = hints.rcloneRemote() == null ? null : folder.resolve("rclone.conf");
    return ForeignVaults.at(folder, rclone, hints).orElseThrow();
  }

  private ForeignVault recognise(String file, String content) throws IOException {
    Files.writeString(folder.resolve(file), content);
    return recognise(new ForeignHints(false, file.equals("rclone.conf") ? "secret:" : null));
  }

  private static String sample(String file) {
    return switch (file) {
      case "gocryptfs.conf" -> SampleConfigs.GOCRYPTFS;
      case ".encfs6.xml" -> SampleConfigs.ENCFS;
      case ".securefs.json" -> SampleConfigs.SECUREFS;
      case "rclone.conf" -> SampleConfigs.RCLONE;
      default -> "";
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gocryptfs.conf | Raw64                | Future                  | the feature "Future"
          gocryptfs.conf | Raw64                | FIDO2                   | --master-key-file
          gocryptfs.conf | GCMIV128             | HKDF                    | short nonces
          gocryptfs.conf | 1024                 | 2097152                 | above the limit
          gocryptfs.conf | 1024                 | 4611686018427387904     | above the limit
          gocryptfs.conf | 1024                 | 1000                    | impossible
          gocryptfs.conf | {                    | [                       | no JSON object
          .encfs6.xml    | ssl/aes              | ssl/camellia            | ssl/camellia
          .encfs6.xml    | <plainData>0         | <plainData>1            | plainData
          .encfs6.xml    | >10<                 | >2000000000<            | above the limit
          .encfs6.xml    | saltData             | other                   | without salt
          .encfs6.xml    | uniqueIV             | other                   | uniqueIV is missing
          .encfs6.xml    | E boost_serialization | E a [<!ENTITY b "c">]  | XML declarations
          .encfs6.xml    | ssl/aes              | &b;                     | not well-formed
          .securefs.json | "version": 4         | "version": 2            | the full format
          .securefs.json | 32,                  | 99999999,               | above the limit
          .securefs.json | 4096                 | 4000000000              | blocks of
          rclone.conf    | standard             | obfuscate               | obfuscate
          rclone.conf    | encryption = standard | encoding = base32768   | base32768
          rclone.conf    | [disk]               | RCLONE_ENCRYPT_V0:      | is encrypted
          rclone.conf    | [secret]             | [other]                 | it has "other"
          vault.uvf      | a                    | b                       | Unified Vault Format
          .encfs5        | a                    | b                       | EncFS
          gocryptfs.diriv | a                   | b                       | --key-file
          """)
  void whatCannotBeReadIsNamed(String file, String from, String to, String words) {
    assertThatThrownBy(() -> recognise(file, sample(file).replace(from, to)))
        .isInstanceOf(UnsupportedVaultException.class)
        .hasMessageContaining(words)
        .hasMessageContaining("; ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gocryptfs.conf", ".encfs6.xml", ".securefs.json", "rclone.conf"})
  void aConfigurationMayBeSavedOnWindowsButNotAsUtf16OrHuge(String file) throws IOException {
    ForeignSettings usual = recognise(file, sample(file)).settings();
    assertThat(recognise(file, "\ufeff\r\n" + sample(file).replace("\n", " \r\n")).settings())
        .isEqualTo(usual);
    assertThatThrownBy(() -> recognise(file, sample(file).replace("e", "e\0")))
        .hasMessageContaining("UTF-16");
    assertThatThrownBy(() -> recognise(file, sample(file) + " ".repeat(1 << 20)))
        .hasMessageContaining("too large");
  }

  @Test
  void aRemoteGivesItsPasswordAndItsSettingsIgnoreCase() throws IOException {
    KnownForeignVaults.rclone(folder);
    String config = SampleConfigs.RCLONE.replace("type = crypt", "Type=Crypt");
    try (Volume volume = recognise("rclone.conf", config).unlock(new char[0])) {
      assertThat(volume.list(volume.root())).containsExactly(Name.of("a"));
    }
    assertThatThrownBy(
            () -> recognise("rclone.conf", config.replace("standard", "off")).unlock(new char[0]))
        .hasMessageContaining("other settings");
  }

  @Test
  void aConfigurationThatIsAPipeIsNotOpened() throws Exception {
    new Shell(folder).ok("mkfifo cryfs.config");
    assertThatThrownBy(() -> recognise(ForeignHints.NONE)).hasMessageContaining("regular file");
  }

  @Test
  void ecryptfsIsToldByItsFilesAndAPlainFolderIsNoVault() throws IOException {
    Files.write(folder.resolve("file"), Samples.bytes(100, 0));
    assertThat(ForeignVaults.at(folder, null, ForeignHints.NONE)).isEmpty();
    Files.write(
        folder.resolve("file"),
        ByteBuffer.allocate(8192).putInt(8, 1).putInt(12, 0x3c81b7f4).array());
    assertThatThrownBy(() -> recognise(ForeignHints.NONE)).hasMessageContaining("eCryptfs");
  }

  @Test
  void aCryfsDirectoryThatHoldsItselfIsDamage() throws IOException {
    byte[] blocks = BlobProbe.directory();
    assertThat(BlobProbe.list(blocks)).containsExactly("a");
    blocks[BlobProbe.KIND_OF_ENTRY] = 0;
    assertThatThrownBy(() -> BlobProbe.list(blocks)).hasMessageContaining("another entry");
  }

  @Test
  void theLongNamesOfSecurefsMayFillManyPagesAndOverflowThem() throws Exception {
    Shell shell = new Shell(folder);
    shell.requirePrograms("sqlite3");
    String rows =
        shell.ok(
            """
            sqlite3 names.db 'pragma page_size = 512; create table t (a text primary key, b text);
              with recursive n(i) as (select 1 union all select i + 1 from n where i < 700)
              insert into t select i, hex(randomblob(i)) from n; select * from t'
            """);
    assertThat(SqliteFile.rowsOf(Files.readAllBytes(folder.resolve("names.db")), "t"))
        .map(row -> String.join("|", row))
        .containsExactlyInAnyOrderElementsOf(rows.lines().toList());
  }

  @Test
  void theFuzzersSeedsSurviveRandomChanges() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (byte[] seed : ForeignFuzzer.seeds()) {
      for (int round = 0; round < 100; round++) {
        byte[] input = seed.clone();
        input[1 + random.nextInt(input.length - 1)] = (byte) random.nextInt();
        assertThatCode(() -> ForeignFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
      }
    }
  }
}
