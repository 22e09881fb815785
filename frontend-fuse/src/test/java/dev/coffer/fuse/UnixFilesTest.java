package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Cryptomator;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** What a home folder needs beyond the vault format: pipes, sockets, any bytes, and exchanges. */
class UnixFilesTest extends DriveFixture {
  /** Defines {@code swap A B}, which prints the errno of a failure. */
  private static final String SWAP =
      """
      swap() { python3 -c '
      import ctypes, errno, os, sys
      libc = ctypes.CDLL(None, use_errno=True)
      if libc.renameat2(-100, os.fsencode(sys.argv[1]), -100, os.fsencode(sys.argv[2]), 2):
        print(errno.errorcode[ctypes.get_errno()])' "$@"; }
      long=$(printf %0200d 0)
      """;

  private void assertCryptomatorFindsNothing() throws Exception {
    lock();
    assertThat(Cryptomator.findings(vault)).isEmpty();
  }

  @Test
  void aPipeAndASocketWorkAndKeepTheirTypeAndMode() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        umask 027; cd drive; mkfifo pipe
        echo through >pipe & cat pipe
        python3 -c '
        import socket
        server, client = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
        server.bind("socket"); server.listen(); client.connect("socket"); client.send(b"heard")
        print(server.accept()[0].recv(9).decode())'
        chmod 600 socket; mv socket moved
        """;
    assertThat(shell.ok(script)).isEqualTo("through\nheard");
    relock();
    assertThat(shell.ok("cd drive; stat -c '%n %F %a %s' *; find . -type p"))
        .isEqualTo("moved socket 600 0\npipe fifo 640 0\n./pipe");
    assertThat(shell.run("ln -s /.coffer-special-v1/fifo/0640 drive/link").output())
        .contains("not permitted");

    assertCryptomatorFindsNothing();
    try (FileSystem other = Cryptomator.open(vault)) {
      assertThat(Files.readSymbolicLink(other.getPath("/pipe")))
          .hasToString("/.coffer-special-v1/fifo/0640");
      assertThat(Files.readSymbolicLink(other.getPath("/moved")))
          .hasToString("/.coffer-special-v1/sock/0750");
    }
  }

  @Test
  void gpgMakesAKeyWithItsHomeOnTheDrive() throws Exception {
    shell.requirePrograms("gpg", "gpg-agent");
    String script =
        """
        export GNUPGHOME=$PWD/drive/gnupg; mkdir -m 700 drive/gnupg
        trap 'gpgconf --kill all; while pgrep -f "homedir $GNUPGHOME" >/dev/null; do sleep 0.05; done' EXIT
        gpg -q --batch --passphrase '' --quick-generate-key tester ed25519 2>/dev/null
        # Not in a pipe: a gpg that has to wait for another's lock may print a message about it.
        echo text | gpg -q --sign >signed
        gpg -q --decrypt signed 2>/dev/null
        """;
    assertThat(shell.ok(script)).isEqualTo("text");
  }

  @Test
  void namesAndTargetsKeepTheirBytes() throws Exception {
    shell.requirePrograms("rsync");
    shell.ok(
        """
        mkdir -p tree/$'d\\xe9'; cd tree
        echo 1 >$'d\\xe9/caf\\xe9'; echo 2 >$'d\\xe9/caf\\xe8'; echo 3 >$'e\\xcc\\x81\\xff'
        echo 4 >$'d\\xe9/caf\\xf4\\x8f\\xbb\\xa9'; echo 5 >"$(printf '\\xff%.0s' {1..255})"
        ln -s $'d\\xe9/caf\\xe9' link
        cp -a . ../drive/tree
        """);
    relock();
    assertThat(shell.ok("rsync -rlcni --delete tree drive; cat drive/tree/link")).isEqualTo("1");
    assertCryptomatorFindsNothing();
  }

  @Test
  void anExchangeSwapsAnyTwoKindsAndOpenFilesFollow() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        cd drive; mkdir -p folder/sub in; echo inner >folder/sub/file; ln -s nowhere link
        echo one >one; echo two >in/two; echo long >$long; mkdir d$long
        exec 3>>one
        swap one in/two; echo more >&3; swap in/two $long; echo last >&3
        swap folder one; swap link folder; swap one d$long
        swap one missing; swap in in/two; swap link d$long
        """;
    assertThat(shell.ok(SWAP + script)).isEqualTo("ENOENT\nEINVAL\nEINVAL");
    String report =
        SWAP + "cd drive; cat $long in/two link d$long/sub/file; readlink folder; ls one";
    String expected = "one\nmore\nlast\nlong\ntwo\ninner\nnowhere";
    assertThat(shell.ok(report)).isEqualTo(expected);
    relock();
    assertThat(shell.ok(report)).isEqualTo(expected);
    assertCryptomatorFindsNothing();
  }
}
