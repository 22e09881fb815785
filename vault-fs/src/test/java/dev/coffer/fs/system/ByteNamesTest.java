package dev.coffer.fs.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.volume.Name;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteNamesTest {
  /** Plain text, stray and cut sequences, a surrogate, U+FFFD, and escapes as UTF-8. */
  private static final List<String> PIECES =
      List.of(
          "61",
          "c3a9",
          "c3",
          "a9",
          "ff",
          "f48f",
          "bb",
          "eda080",
          "efbfbd",
          "f48fbb83",
          "f48fbaa9",
          "f48fbbbf",
          "f48fbbb4",
          "f48fb880");

  private static byte[] someBytes(Random random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = random.nextInt(5); i >= 0; i--) {
      bytes.writeBytes(HexFormat.of().parseHex(PIECES.get(random.nextInt(PIECES.size()))));
    }
    return bytes.toByteArray();
  }

  @Test
  void theStoredFormIsFixed() {
    assertThat(ByteNames.toText(HexFormat.of().parseHex("636166e9")).codePoints())
        .containsExactly(0x63, 0x61, 0x66, 0x10FEE9);
    assertThat(ByteNames.toText("caf\u00e9 \ufffd".getBytes(UTF_8))).isEqualTo("caf\u00e9 \ufffd");
  }

  @Test
  void allBytesComeBackAndEveryTextCanBeReached() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = someBytes(random);
      assertThat(ByteNames.toBytes(Name.of(ByteNames.toText(bytes)).text())).isEqualTo(bytes);
      String stored = new String(bytes, UTF_8);
      assertThat(ByteNames.toText(ByteNames.toBytes(stored))).isEqualTo(stored);
    }
  }

  @Test
  void theLimitOfANameCountsItsOwnBytes() throws Exception {
    byte[] bytes = new byte[256];
    Arrays.fill(bytes, (byte) 0xff);
    assertThat(Name.of(ByteNames.toText(bytes)).isTooLongToCreate()).isTrue();
    assertThat(Name.of(ByteNames.toText(Arrays.copyOf(bytes, 255))).isTooLongToCreate()).isFalse();
  }
}
