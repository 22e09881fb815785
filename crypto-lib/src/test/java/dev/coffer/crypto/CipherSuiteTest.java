package dev.coffer.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CipherSuiteTest {
  private static final List<CipherSuite> ALL =
      Stream.of(CipherSuite.CTR_HMAC, CipherSuite.GCM, CipherSuite.CHACHA20)
          .flatMap(
              cipher -> IntStream.rangeClosed(12, 20).mapToObj(n -> cipher.withChunkSize(1 << n)))
          .toList();

  @Test
  void everySuiteIsFoundByItsName() throws Exception {
    assertThat(ALL).doesNotHaveDuplicates();
    for (CipherSuite suite : ALL) {
      assertThat(CipherSuite.named(suite.cipherCombo())).isEqualTo(suite).hasSameHashCodeAs(suite);
    }
  }

  @Test
  void onlyTheSuitesOfFormat8AreSaidToOpenInCryptomator() {
    assertThat(ALL.stream().filter(CipherSuite::opensInCryptomator).map(CipherSuite::cipherCombo))
        .containsExactly("SIV_CTRMAC", "SIV_GCM");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COFFER1_SIV_GCM_32K",
        "COFFER1_SIV_GCM_2K",
        "COFFER1_SIV_GCM_2048K",
        "COFFER2_SIV_GCM_4K",
        "SIV_CHACHA20POLY1305"
      })
  void anotherSpellingSizeOrVersionIsRefused(String combo) {
    assertThatThrownBy(() -> CipherSuite.named(combo))
        .isInstanceOf(UnsupportedVaultException.class)
        .hasMessageContaining(combo);
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MIN_VALUE, 0, 2048, 4097, 12288, 2 << 20})
  void anOddChunkSizeIsRefused(int size) {
    assertThatIllegalArgumentException().isThrownBy(() -> CipherSuite.GCM.withChunkSize(size));
  }

  @Test
  void aHeaderOpensUnderItsOwnSuiteAlone() {
    for (CipherSuite suite : ALL) {
      byte[] header = new ContentCipher(Samples.key(), suite).newFile().header();

      assertThat(ALL).filteredOn(other -> opens(other, header)).containsExactly(suite);
    }
  }

  private static boolean opens(CipherSuite suite, byte[] header) {
    try (ContentCipher cipher = new ContentCipher(Samples.key(), suite)) {
      cipher.openFile(header).close();
      return true;
    } catch (AuthenticationException e) {
      return false;
    }
  }
}
