package dev.coffer.crypto.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.crypto.foreign.cryfs.CryfsAlgorithm;
import dev.coffer.crypto.foreign.cryfs.CryfsCipher;
import dev.coffer.crypto.foreign.encfs.EncfsCipher;
import dev.coffer.crypto.foreign.encfs.EncfsOptions;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsCipher;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsFlags;
import dev.coffer.crypto.foreign.rclone.RcloneCipher;
import dev.coffer.crypto.foreign.rclone.RcloneRemote;
import dev.coffer.crypto.foreign.securefs.SecurefsCipher;
import dev.coffer.crypto.foreign.securefs.SecurefsOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Published vectors, and what each tool has made of the file {@code a} with the content "hi". */
class KnownAnswersTest {
  private static byte[] base64(String text) {
    return Base64.getDecoder().decode(text);
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replaceAll("\\s", ""));
  }

  private static void assertSaysHi(BlockDecryptor blocks, BlockSizes sizes, byte[] stored) {
    byte[] clear = new byte[(int) sizes.clearSize(stored.length)];
    int length = stored.length - sizes.header();
    assertThat(blocks.decrypt(0, stored, sizes.header(), length, clear)).isTrue();
    assertThat(clear).asString(UTF_8).isEqualTo("hi");
    assertThat(blocks.decrypt(1, stored, sizes.header(), length, clear)).isFalse();
    stored[stored.length - 1] ^= 1;
    assertThat(blocks.decrypt(0, stored, sizes.header(), length, clear)).isFalse();
  }

  @Test
  void gocryptfs() {
    GocryptfsCipher cipher =
        new GocryptfsCipher(
            base64("x4bgiReocmwXJGzCKwkW3mP3m5GFEN9catgVZ8QDCrs="),
            new GocryptfsFlags(GocryptfsFlags.Content.GCM, true, false, false));
    byte[] stored =
        base64("AAKX6d0ldtShf743DszdSS+esGaSOFTfE0hcnS9KZwnPMeDVfE9lo+uiKqrodhN3JOj+gQ==");
    assertThat(cipher.name("gvKSO7qxzO22k6sGWrS-pg", new byte[16])).containsExactly('a');
    assertSaysHi(cipher.content(stored), cipher.sizes(), stored);
  }

  @Test
  void encfs() {
    EncfsCipher cipher =
        new EncfsCipher(
            base64("ryItjGTYWy+Rf3LrZFU+T1T4ESD+qQEmc4HDwYD0z7IgVAyqZzrBx2DRYwRzI2ht"),
            new EncfsOptions(
                "AES", 32, EncfsOptions.Names.BLOCK, 1024, true, true, true, 8, 0, true));
    byte[] stored = base64("LoAKuzxxL8W17qVrsyL4Wu+O");
    EncfsCipher.ClearName name = cipher.name("tWIUauXNQ,mg4oxnpzi87dgW", 0);
    assertThat(name.bytes()).containsExactly('a');
    assertThat(cipher.name("tWIUauXNQ,mg4oxnpzi87dgW", 1)).isNull();
    assertSaysHi(cipher.content(stored, name.chain()), cipher.sizes(), stored);
  }

  @Test
  void securefs() {
    byte[] keys =
        base64(
            "B4WLHP5ZNnqOYAvqedz86jpf2iKejy6Blq0rpz0mcFlDGROKW5hpOoHVJkCWUoYLbEmuAboA9bxFcMxwP4JLCA==");
    SecurefsCipher cipher =
        new SecurefsCipher(Arrays.copyOf(keys, 96), new SecurefsOptions(4096, 12, 0, ""));
    byte[] stored = base64("5R9iL6HO4LXnXfH3T5ipFa9AWmvdZLuXTkP/BlNR1I1+f69N7uDEHSfVCC/BFQ==");
    byte[] id = Arrays.copyOf(stored, SecurefsCipher.ID);
    assertThat(cipher.name("NS3KA4EDCDHRKBPKICGA4326MVEA")).containsExactly('a');
    assertThat(cipher.name("ns3ka4edcdhrkbpkicga4326mvea")).containsExactly('a');
    assertSaysHi(cipher.content(id), cipher.sizes(id), stored);
  }

  @Test
  void cryfs() {
    BlockId id = BlockId.read(ByteBuffer.wrap(hex("C061BE0823AC8DB9051C1CCB51E6221E")));
    CryfsCipher cipher =
        new CryfsCipher(
            base64("7TFm56sJXX9UrOFNmTnBPy2hasoPyolg8vOV2yQKqAM="),
            CryfsAlgorithm.XCHACHA20_POLY1305,
            id);
    byte[] stored =
        base64(
            "Y3J5ZnM7YmxvY2s7MAABAEnU4w57jmaTuSfQuwYHf/x8GpHAsbjH23z9ZZt6AeWMB0wRNMbikrmNS5pZ2INifz7lDKvmwFJ2oAenleld3O+Oc8aJ/QiImg4N/rGWhPeIZH9VdgazJv2RzKpNZK3qlLLRgt/UiQzCmT5HWh5hSas=");
    // The node's header has 8 bytes, and the blob's 19.
    assertThat(cipher.open(id, stored).slice(8 + 19, 2)).isEqualTo(UTF_8.encode("hi"));
    assertThat(cipher.open(new BlockId(0, 0), stored)).isNull();
  }

  @Test
  void rclone() throws IOException {
    RcloneCipher cipher = RcloneRemote.usual().unlock("test".toCharArray());
    byte[] stored = base64("UkNMT05FAAD/oBt2RnyrBcToRU72HBgINNPM5SipzkkDO3VVGIh31et/cj2e84AdXoE=");
    assertThat(cipher.name("dloe7c7hjqfg4jt16oq1mjors0")).containsExactly('a');
    assertSaysHi(cipher.content(stored), RcloneCipher.SIZES, stored);
  }

  @Test
  void xChaCha20Poly1305GivesAppendixA31OfItsDraft() {
    byte[] box =
        hex(
            """
            404142434445464748494a4b4c4d4e4f5051525354555657
            bd6d179d3e83d43b9576579493c0e939572a1700252bfaccbed2902c21396cbb
            731c7f1b0b4aa6440bf3a82f4eda7e39ae64c6708c54c216cb96b72e1213b452
            2f8c9ba40db5d945b11b69b982c1bb9e3f3fac2bc369488f76b2383565d3fff9
            21f9664c97637da9768812f615c68b13b52e c0875924c1c7987947deafd8780acf49
            """);
    byte[] key = hex("808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9f");
    assertThat(BoxCipher.xChaCha20(key).open(hex("50515253c0c1c2c3c4c5c6c7"), box))
        .asString(UTF_8)
        .startsWith("Ladies and Gentlemen");
  }

  @Test
  void keyDerivationsGiveRfc7914AndRfc6070() throws IOException {
    ForeignTool any = ForeignTool.SECUREFS;
    byte[] salt = "salt".getBytes(UTF_8);
    assertThat(KeyDerivation.scrypt(any, 16, 1, 1).derive(new char[0], new byte[0], 16))
        .isEqualTo(hex("77d6576238657b203b19ca42c18a0497"));
    assertThat(KeyDerivation.pbkdf2(any, "SHA256", 1).derive("passwd".toCharArray(), salt, 16))
        .isEqualTo(hex("55ac046e56e3089fec1691c22544b605"));
    assertThat(KeyDerivation.pbkdf2(any, "SHA1", 2).derive("password".toCharArray(), salt, 20))
        .isEqualTo(hex("ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957"));
  }

  @Test
  void base32GivesRfc4648() {
    assertThat(Alphabet.highestBitFirst("0123456789ABCDEFGHIJKLMNOPQRSTUV").decode("CPNMUOJ1E8"))
        .asString(UTF_8)
        .isEqualTo("foobar");
  }
}
