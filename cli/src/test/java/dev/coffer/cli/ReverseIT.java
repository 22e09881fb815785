package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Cryptomator;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.Trees;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReverseIT extends ShellFixture {
  private static final String REVERSE = "coffer reverse plain view --password-file pw";
  private static final String LISTING =
      "find . -mindepth 1 ! -name .coffer-reverse.key ! -type l -printf '%p %y %m %T@\\n' | sort";

  @BeforeEach
  void makePlainFolder() throws Exception {
    new Shell(folder).requirePrograms("rsync");
    // This key file has a low cost.
    ok(
        "mkdir plain; cp vault/masterkey.cryptomator plain/.coffer-reverse.key; seq 50000 >plain/numbers");
  }

  @Test
  void aCopyByRsyncIsRestoredExactlyAndTheNextMountHasNothingNew() throws Exception {
    ok(
        """
        cd plain; long=$(printf %0200d 7)
        mkdir -p a/b empty "$long"; : >a/nothing; head -c 65536 numbers >a/b/Grüße; seq 9 >"$long/$long"
        ln -s /etc a/link; ln -s ../numbers "a/$long"; chmod 640 a/b/Grüße; chmod 711 a/b
        touch -d '2001-02-03 04:05:06.789' numbers a
        """);
    String identities = "find view -printf '%p %i %s %m %A@ %T@ %C@\\n' | sort";

    assertThat(ok(REVERSE)).isEqualTo(path("view").toString());
    String first = ok(identities);
    ok("rsync -a view/ backup; coffer lock view; coffer get backup / restored --password-file pw");

    Map<String, String> original = Trees.snapshot(path("plain"));
    original.remove(".coffer-reverse.key");
    assertThat(Trees.snapshot(path("restored"))).isEqualTo(original);
    assertThat(ok("cd restored; " + LISTING)).isEqualTo(ok("cd plain; " + LISTING));
    ok(REVERSE);
    assertThat(ok(identities)).isEqualTo(first);
    assertThat(ok("rsync -ani --checksum --delete view/ backup")).isEmpty();
    ok("rm -r vault; mv backup vault");
    assertNoFindings();
    try (FileSystem peer = Cryptomator.open(path("vault"))) {
      assertThat(Trees.snapshot(peer.getPath("/"))).isEqualTo(original);
    }
  }

  @Test
  void aChunkThatChangesUnderTheSameSizeAndTimeIsAllThatDiffersAndHasANewNonce() throws Exception {
    ok(
        REVERSE
            + """

        stored=$(find view -size +100k); cp -p "$stored" before
        touch -r plain/numbers stamp
        printf x | dd of=plain/numbers bs=1 seek=100000 conv=notrunc status=none
        touch -r stamp plain/numbers; cp -p "$stored" after
        """);

    byte[] before = Files.readAllBytes(path("before"));
    byte[] after = Files.readAllBytes(path("after"));
    int start = 68 + 3 * 32796;
    int end = start + 32796;
    assertThat(Files.getLastModifiedTime(path("after")))
        .isEqualTo(Files.getLastModifiedTime(path("before")));
    assertThat(after)
        .hasSameSizeAs(before)
        .startsWith(Arrays.copyOf(before, start))
        .endsWith(Arrays.copyOfRange(before, end, before.length));
    assertThat(Arrays.copyOfRange(after, start, start + 12))
        .isNotEqualTo(Arrays.copyOfRange(before, start, start + 12));
    // Under the old key stream, only the one byte and the tag would differ.
    assertThat(IntStream.range(start, end).filter(i -> before[i] != after[i]).count())
        .isGreaterThan(32_000);
  }

  @Test
  void aFolderThatHoldsTheMountPointAndCoffersHomeIsShownWithoutThem() throws Exception {
    String printed =
        ok(
            """
        rm plain/.coffer-reverse.key; mkdir -p plain/in/view plain/cache; echo 1 >plain/x.tmp
        export COFFER_HOME="$PWD/plain/home"; trap 'coffer lock --all --force 2>/dev/null' EXIT
        coffer reverse plain plain/in/view --create --key-file plain/in/key --password-file pw \\
          --exclude '*.tmp' --exclude cache/ --exclude /home/logs >/dev/null
        rsync -a plain/in/view/ backup
        coffer status | sed "s|$PWD/||g; s/, pid.*//"
        stat -c %a plain/in/key
        """);

    assertThat(printed).isEqualTo("plain at plain/in/view (fuse, reverse\n600");
    try (FileSystem peer = Cryptomator.open(path("backup"))) {
      assertThat(Trees.snapshot(peer.getPath("/")))
          .containsOnlyKeys("home", "home/hosts", "in", "numbers");
    }
  }

  @Test
  void whatIsLeftOutReachesTheBackupToolStatusAndLockButNoLog() throws Exception {
    ok("cd plain; mkfifo secret-pipe; echo 1 >secret-\u00e9; echo 2 >secret-e\u0301");
    ProcessHandle host = hostOf(ok(REVERSE + " --json"));

    Result copy = run("rsync -a view/ backup");
    assertThat(copy.code()).isEqualTo(23);
    assertThat(copy.err()).contains("incomplete-see-coffer-status");
    assertThat(ok("coffer status --json"))
        .contains(
            "\"readOnly\":true,\"reverse\":true",
            "{\"kind\":\"name-collision\",\"path\":\"/secret-e\u0301\"}",
            "{\"kind\":\"special-file\",\"path\":\"/secret-pipe\"}");
    assertThat(run("touch view/new").err()).contains("Read-only file system");
    fails(16, "already shown at", REVERSE.replace("view", "second"));
    Result lock = run("coffer lock plain");
    assertThat(lock.code()).isZero();
    assertThat(lock.err()).contains("incomplete (name-collision: 1, special-file: 1)");
    awaitEnd(host);
    assertThat(path("home/logs/coffer.log"))
        .content()
        .contains("incomplete")
        .doesNotContain("secret");
  }

  @Test
  void aViewInsideTheFolderOfAnotherIsNotEntered() throws Exception {
    ok(
        """
        mkdir other; cp plain/.coffer-reverse.key other
        coffer reverse plain other/view --password-file pw
        coffer reverse other plain/view --password-file pw
        timeout 60 rsync -a other/view/ backup
        """);

    assertThat(ok("coffer ls backup --password-file pw")).isEqualTo("numbers");
    assertThat(ok("coffer status")).contains("special-file: /view");
  }

  @Test
  void badInputIsRefusedAndLeavesNothingBehind() throws Exception {
    ok("mkdir new; echo wrong >bad");

    fails(12, "wrong password", REVERSE.replace("pw", "bad"));
    fails(6, "give --create", REVERSE.replace("plain", "new"));
    fails(6, "key file", REVERSE + " --create --key-file bad");
    fails(1, "does not exist", REVERSE.replace("plain", "missing") + " --create");
    fails(1, "not a folder", REVERSE.replace("plain", "pw") + " --create");
    fails(2, "'[a' is not a glob", REVERSE.replace("plain", "new") + " --create --exclude '[a'");
    fails(10, "would cover the plain folder", "coffer reverse new new --create --password-file pw");

    assertThat(path("new")).isEmptyDirectory();
    assertThat(path("view")).doesNotExist();
    assertThat(path("bad")).hasContent("wrong");
  }
}
