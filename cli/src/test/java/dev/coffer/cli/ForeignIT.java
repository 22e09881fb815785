package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.selftest.Result;
import dev.coffer.fs.testing.OtherTools;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.Trees;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The commands on another tool's vault. */
class ForeignIT extends ShellFixture {
  private OtherTools tools() throws Exception {
    OtherTools tools = new OtherTools(folder);
    Files.writeString(path("plain/note"), "text");
    Files.write(path("plain/large"), Samples.bytes(10_000, 0));
    return tools;
  }

  @Test
  void gocryptfsIsReadButNeverWritten() throws Exception {
    tools().gocryptfs("");
    assertThat(ok("coffer info old --json")).contains("\"tool\":\"gocryptfs\"");
    fails(6, "'coffer convert", "coffer put old --password-file pw pw /");

    ok("truncate -s -1 \"$(find old -size +9000c)\"");
    Result got = run("coffer get old --master-key-file master-key / out");
    assertThat(got.code()).isEqualTo(26);
    assertThat(got.err()).contains("/large").contains("Damaged");
    assertThat(Trees.names(path("out"))).containsExactly("note");

    Result converted =
        run("coffer convert old new --scrypt-cost 10 --password-file pw --new-password-file pw");
    assertThat(converted.code()).isEqualTo(26);
    assertThat(converted.out()).contains("verified: 1. Damaged in the old vault: 1.");
    assertThat(converted.err()).contains("/large: Damaged").doesNotContain("coffer check");
  }

  @Test
  void aBackgroundHostShowsAnRcloneFolderReadOnly() throws Exception {
    tools().rclone("");
    Result unlocked =
        run("RCLONE_CONFIG=rclone.conf coffer unlock old drive --rclone-remote secret --json");
    assertThat(unlocked.err()).contains("the drive is read-only").hasLineCount(1);
    hostOf(unlocked.out());
    assertThat(ok("diff -r plain drive; touch drive/new 2>&1 || true")).contains("Read-only");
    assertThat(ok("coffer status --json"))
        .contains("\"readOnly\":true")
        .doesNotContain("unencrypted");
  }
}
