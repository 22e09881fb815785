package dev.coffer.crypto;

import static dev.coffer.crypto.Samples.hex;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.internal.AesSiv;
import java.util.Arrays;
import javax.crypto.SecretKey;
import org.junit.jupiter.api.Test;

class RfcVectorsTest {
  @Test
  void sivGivesRfc5297AppendixA1() throws Exception {
    AesSiv siv =
        new AesSiv(
            hex("fffefdfc fbfaf9f8 f7f6f5f4 f3f2f1f0"), hex("f0f1f2f3 f4f5f6f7 f8f9fafb fcfdfeff"));
    byte[] associated = hex("10111213 14151617 18191a1b 1c1d1e1f 20212223 24252627");
    byte[] clear = hex("11223344 55667788 99aabbcc ddee");
    byte[] sealed = hex("85632d07 c6e8f37f 950acd32 0a2ecc93 40c02b96 90c4dc04 daef7f6a fe5c");

    assertThat(siv.encrypt(clear, associated)).isEqualTo(sealed);
    assertThat(siv.decrypt(sealed, associated)).isEqualTo(clear);
  }

  @Test
  void sivGivesRfc5297AppendixA2() throws Exception {
    AesSiv siv =
        new AesSiv(
            hex("7f7e7d7c 7b7a7978 77767574 73727170"), hex("40414243 44454647 48494a4b 4c4d4e4f"));
    byte[][] associated = {
      hex(
          "00112233 44556677 8899aabb ccddeeff deaddada deaddada ffeeddcc bbaa9988 77665544 33221100"),
      hex("10203040 50607080 90a0"),
      hex("09f91102 9d74e35b d84156c5 635688c0")
    };
    byte[] clear = "this is some plaintext to encrypt using SIV-AES".getBytes(US_ASCII);
    byte[] sealed =
        hex(
            """
            7bdb6e3b 432667eb 06f4d14b ff2fbd0f cb900f2f ddbe4043 26601965 c889bf17
            dba77ceb 094fa663 b7a3f748 ba8af829 ea64ad54 4a272e9c 485b62a3 fd5c0d
            """);

    assertThat(siv.encrypt(clear, associated)).isEqualTo(sealed);
    assertThat(siv.decrypt(sealed, associated)).isEqualTo(clear);
  }

  @Test
  void chaCha20Poly1305GivesRfc8439Section282() throws Exception {
    SecretKey key =
        Algorithm.CHACHA20.keyOf(
            hex("808182838485868788898a8b8c8d8e8f 909192939495969798999a9b9c9d9e9f"));
    byte[] associated = hex("50515253 c0c1c2c3c4c5c6c7");
    byte[] clear =
        ("Ladies and Gentlemen of the class of '99: If I could offer you only one tip"
                + " for the future, sunscreen would be it.")
            .getBytes(US_ASCII);
    byte[] expected =
        hex(
            """
            07000000 4041424344454647
            d31a8d34648e60db7b86afbc53ef7ec2 a4aded51296e08fea9e2b5a736ee62d6
            3dbea45e8ca9671282fafb69da92728b 1a71de0a9e060b2905d6a5b67ecd3b36
            92ddbd7f2d778b8c9803aee328091b58 fab324e4fad675945585808b4831d7bc
            3ff4def08e4b7a9de576d26586cec64b 6116
            1ae10b594f09e26a7e902ecbd0600691
            """);
    byte[] sealed = Arrays.copyOf(Arrays.copyOf(expected, AeadSealer.NONCE), expected.length);
    byte[] opened = new byte[clear.length];
    Sealer sealer = new ChaChaSealer();

    sealer.seal(key, associated, clear, 0, clear.length, sealed, 0);

    assertThat(sealed).isEqualTo(expected);
    assertThat(sealer.open(key, associated, expected, 0, expected.length, opened, 0)).isTrue();
    assertThat(opened).isEqualTo(clear);
  }

  @Test
  void keyWrapGivesRfc3394Section46() throws Exception {
    byte[] secret = hex("00112233445566778899AABBCCDDEEFF 000102030405060708090A0B0C0D0E0F");
    byte[] wrapped =
        hex("28C9F404C4B810F4 CBCCB35CFB87F826 3F5786E2D80ED326 CBC7F0E71A99F43B FB988B9B7A02DD21");

    try (KeyWrapping wrapping =
        new KeyWrapping(hex("000102030405060708090A0B0C0D0E0F 101112131415161718191A1B1C1D1E1F"))) {
      assertThat(wrapping.wrap(secret)).isEqualTo(wrapped);
      assertThat(wrapping.unwrap(wrapped)).isEqualTo(secret);
    }
  }

  /** The RFC lists 64 bytes, and a shorter output is their beginning. */
  @Test
  void scryptGivesRfc7914Section12() {
    assertThat(KeyWrapping.scrypt(new char[0], new byte[0], 16, 1))
        .isEqualTo(hex("77d6576238657b203b19ca42c18a0497 f16b4844e3074ae8dfdffa3fede21442"));
    assertThat(
            KeyWrapping.scrypt(
                "pleaseletmein".toCharArray(), "SodiumChloride".getBytes(US_ASCII), 16384, 8))
        .isEqualTo(hex("7023bdcb3afd7348461c06cd81fd38eb fda8fbba904f8e3ea9b543f6545da1f2"));
  }
}
