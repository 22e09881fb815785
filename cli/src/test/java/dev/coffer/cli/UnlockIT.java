package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UnlockIT extends ShellFixture {
  @Test
  @Tag("smoke")
  void filesSurviveALockAndNothingClearIsLeftOutsideTheDrive() throws Exception {
    useNewJvms();
    assertThat(ok("coffer unlock --create new drive --password-file pw"))
        .isEqualTo(path("drive").toString());
    ok("echo 'dear diary' >drive/private-name; coffer lock drive");

    assertThat(mounts()).isEmpty();
    assertThat(ok("find new home")).doesNotContain("private-name");
    assertThat(run("grep -rlE 'dear diary|private-name|correct horse' new home").code()).isOne();
    assertThat(ok("cat \"$(coffer unlock new --password-file pw)/private-name\""))
        .isEqualTo("dear diary");
  }

  @Test
  void statusShowsWhatUnlockPrinted() throws Exception {
    String printed = ok(UNLOCK + " --json");
    long pid = JsonParser.parseString(printed).getAsJsonObject().get("pid").getAsLong();

    assertThat(JsonParser.parseString(printed))
        .isEqualTo(
            JsonParser.parseString(
                "{vault: '%s', frontend: fuse, mountPoint: '%s', pid: %d, readOnly: false}"
                    .formatted(path("vault"), path("drive"), pid)));
    assertThat(ok("coffer status --json")).isEqualTo("[" + printed + "]");
    assertThat(ok("coffer status"))
        .isEqualTo("%s at %s (fuse, pid %d)".formatted(path("vault"), path("drive"), pid));
    assertThat(ok("COFFER_HOME=another coffer status --json")).isEqualTo("[]");
  }

  @Test
  void theHostHoldsNoneOfTheCallersPipes() throws Exception {
    useNewJvms();
    // The substitution ends only once every copy of its pipe is closed.
    assertThat(ok("drive=$(" + UNLOCK + " 2>&1 7>&1); echo \"$drive\"")).endsWith("/drive");
    assertThat(mounts()).hasSize(1);
  }

  @Test
  void theHostOutlivesItsCallersProcessGroup() throws Exception {
    useNewJvms();
    assertThat(run(UNLOCK + "; kill -KILL 0").code()).isEqualTo(128 + 9);

    ok("echo text >drive/file; coffer lock drive");
  }

  @Test
  void thePasswordMayComeThroughAPipe() throws Exception {
    ok("printf 'correct horse' | coffer unlock vault drive --password-file /dev/stdin");

    assertThat(mounts()).hasSize(1);
  }

  @Test
  void readOnlyChangesNothingInTheVault() throws Exception {
    String state = "find vault -printf '%p %s %T@ %C@\\n' | sort";
    ok(UNLOCK + "; echo text >drive/file; coffer lock vault");
    String before = ok(state);

    ok(UNLOCK + " --read-only");
    assertThat(ok("cat drive/file")).isEqualTo("text");
    assertThat(run("touch drive/new").err()).contains("Read-only file system");
    assertThat(ok("coffer status")).contains("read-only");
    assertThat(ok("coffer lock vault; " + state)).isEqualTo(before);
  }

  @Test
  void aSecondUnlockIsBusy() throws Exception {
    unlock();

    fails(16, "already unlocked", "coffer unlock vault other --password-file pw");
  }

  @Test
  void ofTwoUnlocksAtOnceOneWins() throws Exception {
    Job first = start("coffer unlock vault one --password-file pw");
    Job second = start("coffer unlock vault two --password-file pw");

    assertThat(new int[] {first.finish().code(), second.finish().code()})
        .containsExactlyInAnyOrder(0, 16);
    assertThat(mounts()).hasSize(1);
  }

  @Test
  void anUnlockThatCannotPrintItsResultLocksAgain() throws Exception {
    useNewJvms();
    fails(1, "standard output", UNLOCK + " >/dev/full");
    fails(1, "standard output", UNLOCK + " --foreground >/dev/full");
    assertThat(mounts()).isEmpty();
  }

  @Test
  void theHostHasC2AndStaysUnder300MegabytesWhileAGigabyteStreams() throws Exception {
    useTheLaunchersJvmOptions();
    ok("rm -r vault; coffer create vault --password-file pw 2>&1");
    ProcessHandle host = unlock();
    ok("head -c 1G /dev/zero >drive/file");
    // Direct, so that the kernel's cache cannot answer in the host's place.
    ok("dd if=drive/file iflag=direct bs=1M status=none | cmp -n 1G - /dev/zero");

    assertThat(ok("cat /proc/%d/task/*/comm 2>&1 || true".formatted(host.pid())))
        .contains("C2 Compiler");
    String peakKib = ok("awk '/^VmHWM/ { print $2 }' /proc/%d/status".formatted(host.pid()));
    assertThat(Long.parseLong(peakKib) * 1024).isLessThan(300_000_000);
    assertThat(Files.readString(path("home/logs/coffer.log"))).doesNotContain("WARNING", "ERROR");
  }
}
