package dev.coffer.fs.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Volume;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The configuration and long names of securefs 1.0, which Debian's version cannot write. */
class SecurefsProtobufTest {
  /** The keys for names and content, under which securefs has stored "hi" as the file {@code a}. */
  private static final byte[] KEYS =
      Base64.getDecoder()
          .decode(
              "B4WLHP5ZNnqOYAvqedz86jpf2iKejy6Blq0rpz0mcFlDGROKW5hpOoHVJkCWUoYLbEmuAboA9bxFcMxwP4JLCA==");

  @TempDir Path folder;

  private static byte[] field(int number, byte[]... parts) {
    byte[] value = Arrays.concatenate(parts);
    byte[] length =
        value.length < 128 ? new byte[] {(byte) value.length} : new byte[] {(byte) value.length, 1};
    return Arrays.concatenate(new byte[] {(byte) ((number << 3) | 2)}, length, value);
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text);
  }

  private Volume unlock(int formatField) throws Exception {
    byte[] keys =
        Arrays.concatenate(
            field(1, Arrays.copyOf(KEYS, 32)),
            field(2, Arrays.copyOfRange(KEYS, 32, 64)),
            field(3, new byte[32]));
    // Blocks of 4,096 bytes with IVs of 12, and long names from 100 bytes on.
    byte[] inner =
        Arrays.concatenate(field(1, hex("088020100c")), field(formatField, keys, hex("2864")));
    byte[] salt = new byte[32];
    byte[] iv = new byte[12];
    byte[] key =
        KeyDerivation.argon2id(ForeignTool.SECUREFS, 2, 32, 2)
            .derive(TestVaults.password(), salt, 32);
    Cipher gcm = Cipher.getInstance("AES/GCM/NoPadding");
    gcm.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, iv));
    byte[] sealed = gcm.doFinal(inner);
    Files.write(
        folder.resolve(".config.pb"),
        Arrays.concatenate(
            new byte[][] {
              field(1, salt),
              field(2, iv),
              field(3, Arrays.copyOfRange(sealed, inner.length, sealed.length)),
              field(4, Arrays.copyOf(sealed, inner.length)),
              field(5, hex("080210201802"))
            }));
    return ForeignVaults.at(folder, null, ForeignHints.NONE)
        .orElseThrow()
        .unlock(TestVaults.password());
  }

  @Test
  void aLongNameIsFoundInItsDirectorysDatabase() throws Exception {
    Shell shell = new Shell(folder);
    shell.requirePrograms("sqlite3");
    shell.ok(
        """
        echo 5R9iL6HO4LXnXfH3T5ipFa9AWmvdZLuXTkP/BlNR1I1+f69N7uDEHSfVCC/BFQ== | base64 -d >HASH...
        sqlite3 .long_names.db "create table encrypted_mappings (keyed_hash, encrypted_name);
          insert into encrypted_mappings values ('HASH...', 'NS3KA4EDCDHRKBPKICGA4326MVEA')"
        """);
    try (Volume volume = unlock(2)) {
      assertThat(Files.readString(CofferFileSystem.over(volume).getPath("/a"))).isEqualTo("hi");
    }
  }

  @Test
  void theFullFormatIsRefusedByName() {
    assertThatThrownBy(() -> unlock(3)).hasMessageContaining("the full format");
  }
}
