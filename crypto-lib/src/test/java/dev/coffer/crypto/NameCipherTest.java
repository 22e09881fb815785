package dev.coffer.crypto;

import static dev.coffer.crypto.Samples.DIRECTORY_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coffer.crypto.internal.AesSiv;
import java.security.MessageDigest;
import java.util.Base64;
import org.bouncycastle.util.encoders.Base32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameCipherTest {
  private static final String HELLO = "9ovGh03FYi0-jGCbRkIA80k29tJKo9BfgA==";

  private final NameCipher cipher = new NameCipher(Samples.key());

  @ParameterizedTest
  @CsvSource({
    "hello.txt, '', " + HELLO,
    "Grüße.txt, " + DIRECTORY_ID + ", uQPjCL76WXgqUv_xFNIsAyLqNQ2ukD58SMFw"
  })
  void givesTheKnownNames(String name, String directoryId, String encrypted) throws Exception {
    assertThat(cipher.encryptName(name, directoryId)).isEqualTo(encrypted);
    assertThat(cipher.decryptName(encrypted, directoryId)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "'', MN53XCQH5RFQJPKAFCMWDGELQHPPW2YQ",
    DIRECTORY_ID + ", HCBH4YXSUX5H3BL46M7XPSLOMHIP4ZBT"
  })
  void givesTheKnownContentFolders(String directoryId, String folder) throws Exception {
    byte[] hash = MessageDigest.getInstance("SHA-1").digest(cipher.encryptDirectoryId(directoryId));

    assertThat(Base32.toBase32String(hash)).isEqualTo(folder);
  }

  @Test
  void refusesANameWithAnyByteAlteredOrFromAnotherDirectory() {
    byte[] sealed = Base64.getUrlDecoder().decode(HELLO);

    for (int at = 0; at < sealed.length; at++) {
      String forged = Base64.getUrlEncoder().encodeToString(Samples.altered(sealed, at));
      assertThrows(AuthenticationException.class, () -> cipher.decryptName(forged, ""));
    }
    assertThrows(AuthenticationException.class, () -> cipher.decryptName(HELLO, DIRECTORY_ID));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "AAAA",
        "not base64!",
        "9ovGh03FYi0-jGCbRkIA80k29tJKo9BfgA",
        "9ovGh03FYi0-jGCbRkIA80k29tJKo9BfgB=="
      })
  void refusesWhatALookupWouldNeverCompute(String encrypted) {
    assertThrows(AuthenticationException.class, () -> cipher.decryptName(encrypted, ""));
  }

  @Test
  void refusesAnAuthenticNameThatIsNotUtf8() {
    MasterKey key = Samples.key();
    byte[] sealed =
        new AesSiv(key.macKey(), key.encryptionKey())
            .encrypt(new byte[] {(byte) 0xff}, "".getBytes(UTF_8));
    String encrypted = Base64.getUrlEncoder().encodeToString(sealed);

    assertThrows(AuthenticationException.class, () -> cipher.decryptName(encrypted, ""));
  }

  @Test
  void stopsWorkingOnceClosed() {
    cipher.close();

    assertThatIllegalStateException().isThrownBy(() -> cipher.encryptName("a", ""));
  }
}
