package dev.coffer.cli;

import static dev.coffer.fuse.mount.Libc.C;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coffer.fs.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Runs alone, because a new mount namespace gets a copy of every mount. A disk that another test
 * unmounts would stay mounted in the copy, and could not be mounted again.
 */
@Isolated
class OtherUsersIT extends ShellFixture {
  private static final String AS_NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups ";

  private boolean isRoot;

  @BeforeEach
  void findOutWhoWeAre() throws Exception {
    useNewJvms();
    isRoot = ok("id -u").equals("0");
  }

  /** Root runs the script as nobody, in a mount namespace with a FUSE device open to all. */
  private Result asOrdinaryUser(String script) throws Exception {
    return asOrdinaryUser(script, "666");
  }

  private Result asOrdinaryUser(String script, String deviceMode) throws Exception {
    Files.writeString(
        path("script"), "trap 'coffer lock --all --force >/dev/null 2>&1' EXIT\n" + script);
    if (!isRoot) {
      return run("sh -e script");
    }
    return run(
        """
        cp --remove-destination "$(readlink bin/coffer)" "$COFFER_JAR" bin
        export COFFER_JAR="$PWD/bin/coffer.jar"
        mkdir dev
        chown -R 65534:65534 .
        unshare --mount --propagation private sh -ec '
          mount -t tmpfs none dev
          mknod -m %s dev/fuse c 10 229
          mount --bind dev/fuse /dev/fuse
          exec %s sh -e script'
        """
            .formatted(deviceMode, AS_NOBODY));
  }

  @Test
  void anOrdinaryUserUnlocksAndLocksAndCannotSaveAfterwards() throws Exception {
    Result result =
        asOrdinaryUser(
            """
            mkdir drive
            coffer unlock --create new drive --password-file pw >/dev/null
            echo saved >drive/file
            coffer lock drive
            touch drive/late || echo refused
            coffer unlock new drive --password-file pw >/dev/null
            cat drive/file
            exec 3<drive/file
            coffer lock drive || echo $?
            coffer lock drive --force
            ls -A drive
            """);

    assertThat(result).isEqualTo(new Result(0, "refused\nsaved\n16\n", result.err()));
  }

  /** Root would not notice that git's objects are read-only. */
  @Test
  void anOrdinaryUserClonesCommitsAndPacksWithGit() throws Exception {
    Result result =
        asOrdinaryUser(
            """
            export HOME="$PWD" XDG_CONFIG_HOME="$PWD"
            git config --global user.name Test
            git config --global user.email test@example.org
            git init -q origin
            for n in 1 2 3; do
              seq ${n}0000 >origin/file$n
              git -C origin add .
              git -C origin commit -qm $n
            done
            coffer unlock vault drive --password-file pw >/dev/null
            git clone -q origin drive/clone
            echo more >>drive/clone/file1
            git -C drive/clone commit -qam 4
            git -C drive/clone gc -q --aggressive --prune=now
            coffer lock drive
            coffer unlock vault drive --password-file pw >/dev/null
            git -C drive/clone fsck --full --strict
            git -C drive/clone status --short
            git -C drive/clone rev-list --count HEAD
            """);

    assertThat(result).isEqualTo(new Result(0, "4\n", result.err()));
  }

  @Test
  void anOrdinaryUserClearsADeadDrive() throws Exception {
    Result result =
        asOrdinaryUser(
            """
            coffer unlock vault drive --password-file pw --foreground >started &
            until [ -s started ]; do kill -0 $!; sleep 0.1; done
            echo saved >drive/file
            kill -s KILL $!
            wait $! || true
            coffer unlock vault drive --password-file pw >/dev/null
            cat drive/file
            """);

    assertThat(result).isEqualTo(new Result(0, "saved\n", result.err()));
  }

  @Test
  void anOrdinaryUserMayLetOthersInOnlyIfTheSystemAllowsIt() throws Exception {
    Path rules = Path.of("/etc/fuse.conf");
    boolean isAllowed =
        Files.exists(rules) && Files.readAllLines(rules).contains("user_allow_other");

    Result result = asOrdinaryUser(UNLOCK + " --allow-other");

    assertThat(result.code()).as(result.err()).isEqualTo(isAllowed ? 0 : 10);
    assertThat(result.err().contains("user_allow_other")).isNotEqualTo(isAllowed);
  }

  @Test
  void othersGetInOnlyWithAllowOtherAndOnlyAsFarAsModesGo() throws Exception {
    assumeTrue(isRoot, "only root can act as a second user");
    ok(UNLOCK + "; cd drive; echo shared >open; echo private >closed");
    ok("chmod 755 . drive; chmod 644 drive/open; chmod 600 drive/closed");
    assertThat(run(AS_NOBODY + "cat drive/open").err()).contains("Permission denied");

    ok("coffer lock drive; " + UNLOCK + " --allow-other");

    assertThat(ok(AS_NOBODY + "cat drive/open")).isEqualTo("shared");
    assertThat(run(AS_NOBODY + "cat drive/closed").err()).contains("Permission denied");
  }

  @Test
  void withoutADriverTheVaultIsServedOverWebDav() throws Exception {
    assumeTrue(isRoot, "only root can take the FUSE device away");
    Result result =
        asOrdinaryUser(
            """
            coffer unlock vault drive --password-file pw || echo $?
            coffer unlock --create new --password-file pw >login
            sed -n 's/^password: \\(.*\\)/user = coffer:\\1/p' login >curlrc
            curl -qfsS --noproxy '*' -K curlrc --digest -T pw "$(head -1 login)"
            curl -qfsS --noproxy '*' -K curlrc --digest "$(head -1 login)pw"
            """,
            "600");

    assertThat(result).isEqualTo(new Result(0, "10\ncorrect horse\n", result.err()));
    assertThat(result.err()).contains("using webdav; fuse would be faster", "/dev/fuse");
  }

  @Test
  void modesThatRootIgnoresStopNeitherAnUpdateNorAPasswordChange() throws Exception {
    Result result =
        asOrdinaryUser(
            C
                + """
            mkdir folder back; echo old >folder/file; chmod 555 folder
            c put folder /; c get /folder back
            echo newer >folder/file
            c put -u folder /; c get -u /folder back
            cat back/folder/file
            touch vault/notes; chmod 0 vault/notes
            c passwd --new-password-file pw
            """);

    assertThat(result).isEqualTo(new Result(0, "newer\n", ""));
  }

  @Test
  void whatAReverseViewCannotReadFailsTheBackupAndDeletesNothingFromIt() throws Exception {
    new Shell(folder).requirePrograms("rsync");
    Result result =
        asOrdinaryUser(
            """
        mkdir -p plain/shut/inner; echo 1 >plain/fine; echo 2 >plain/barred; echo 3 >plain/shut/inner/file
        cp vault/masterkey.cryptomator plain/.coffer-reverse.key
        coffer reverse plain view --password-file pw >/dev/null
        rsync -a view/ backup
        find backup | sort >before
        echo more >>plain/barred; chmod 0 plain/barred plain/shut
        rsync -a --delete view/ backup >/dev/null 2>&1 || echo "rsync: $?"
        coffer status | tail -n +2 | cut -d: -f1,2
        chmod -R u+rwX plain backup
        find backup | sort | diff before -
        """);

    assertThat(result)
        .isEqualTo(new Result(0, "rsync: 23\n  unreadable: /barred\n  unreadable: /shut\n", ""));
  }

  @Test
  void whatRootWritesIntoAUsersVaultIsNotInThatUsersWay() throws Exception {
    assumeTrue(isRoot, "only root can act as a second user");
    ok(
        """
        chown -R 65534:65534 vault
        umask 077
        mkdir tree; (cd tree; seq 200 | xargs mkdir; ln -s 1 link; touch $(printf %0200d 0))
        coffer unlock vault drive --password-file pw >/dev/null
        cp -a tree drive
        setfattr -n user.tag -v root drive/tree
        chown -hR 65534:65534 drive/tree
        coffer lock drive
        """);
    assertThat(ok("find vault ! -user 65534")).isEmpty();

    Result result =
        asOrdinaryUser(
            """
            coffer unlock vault drive --password-file pw >/dev/null
            (cd drive; seq 100 | xargs mkdir; rm -r tree; ls | wc -l)
            """);

    assertThat(result).isEqualTo(new Result(0, "100\n", result.err()));
  }
}
