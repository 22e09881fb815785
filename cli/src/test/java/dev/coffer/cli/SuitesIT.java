package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.fs.testing.Cryptomator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuitesIT extends ShellFixture {
  private static final String REFUSAL = "Cryptomator and its phone apps will not open";

  @ParameterizedTest
  @CsvSource({"chacha20, 32k, 32768", "ctr-hmac, 4k, 4096", "gcm, 1m, 1048576"})
  void aVaultOfCoffersOwnWorksAsADriveAndOutlivesItsSettings(String cipher, String size, int bytes)
      throws Exception {
    Result made =
        run(
            "rm -r vault; %s c create --scrypt-cost 10 --cipher %s --chunk-size %s"
                .formatted(C, cipher, size));
    assertThat(made.err()).contains(REFUSAL);
    assertThatThrownBy(() -> Cryptomator.open(path("vault"))).hasStackTraceContaining("COFFER1_");
    unlock();

    ok(
        """
        seq 500000 >plain; cp plain drive/file
        for file in plain drive/file; do
          printf changed | dd of=$file bs=7 seek=149796 conv=notrunc status=none
          truncate -s 2100000 $file
        done
        coffer lock vault
        """);
    ok(
        C
            + """
            c recovery-key >key; rm vault/*.cryptomator*
            coffer recover vault --recovery-key-file key --new-password-file pw --scrypt-cost 10
            c cat /file | cmp - plain
            """);

    assertThat(ok("coffer info vault --json"))
        .contains(
            "\"cipher\":\"" + cipher + "\"",
            "\"chunkSize\":" + bytes,
            "\"opensInCryptomator\":false");
  }

  @Test
  void theWarningComesBeforeThePasswordIsAskedFor() throws Exception {
    Result result = run("coffer create new --cipher chacha20 --chunk-size 4096");

    assertThat(result.err()).containsSubsequence(REFUSAL, "chacha20", "4 KiB", "no terminal");
    assertThat(path("new")).doesNotExist();
  }

  @Test
  void theUsualChunkSizeStaysOpenToCryptomator() throws Exception {
    Result result = run("coffer create new --chunk-size 32KiB --scrypt-cost 10 --password-file pw");

    assertThat(result.err()).doesNotContain(REFUSAL);
    assertThat(ok("coffer info new")).containsPattern("Chunk size: +32 KiB");
    assertThat(Cryptomator.findings(path("new"))).isEmpty();
  }
}
