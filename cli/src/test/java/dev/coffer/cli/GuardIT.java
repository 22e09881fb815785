package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import org.junit.jupiter.api.Test;

/** The vault is guarded against processes that have another home, or another user. */
class GuardIT extends ShellFixture {
  private static final String ELSEWHERE = C + "export COFFER_HOME=$PWD/other-home; ";
  private static final String AS_NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups ";

  @Test
  void aHostKeepsOutHostsAndRepairsUntilItIsKilled() throws Exception {
    ProcessHandle host = unlock();

    fails(16, "already unlocked", ELSEWHERE + "c run second -- true");
    fails(16, "already unlocked", ELSEWHERE + "c run second --shared -- true");
    fails(16, "in use", ELSEWHERE + "coffer check --repair vault");
    fails(16, "in use", ELSEWHERE + "coffer destroy vault --confirm vault");
    assertThat(ok(ELSEWHERE + "c put pw /; c ls")).isEqualTo("pw");
    assertThat(run(ELSEWHERE + "c check").err()).contains("is in use; what changes");

    host.destroyForcibly();
    awaitEnd(host);
    assertThat(run(ELSEWHERE + "c check --repair").code()).isZero();
  }

  @Test
  void noRepairRunsBesidePutEvenWithoutNativeCode() throws Exception {
    ok("mkfifo input");
    Job put =
        start(
            C
                + """
                COFFER_JAVA_OPTS=-Djffi.extract.dir=/proc c put - /file <input &
                exec 3>input
                head -c 1000000 /dev/zero >&3
                echo ready
                until [ -e finish ]; do sleep 0.1; done
                exec 3>&-
                wait $!
                """);
    put.awaitLine();

    fails(16, "in use", C + "c check --repair");

    ok("touch finish");
    assertThat(put.finish().code()).isZero();
    assertThat(run(C + "c check --repair").code()).isZero();
  }

  @Test
  void anotherUserIsKeptOutButCannotBlockAVaultThatTheyCannotRead() throws Exception {
    useNewJvms();
    Shell.require(ok("id -u").equals("0"), "root can act as a second user");
    ok("cp --remove-destination \"$(readlink bin/coffer)\" \"$COFFER_JAR\" bin; chmod -R a+rwX .");
    String asNobody =
        "export COFFER_JAR=$PWD/bin/coffer.jar COFFER_HOME=$PWD/other-home; " + AS_NOBODY;
    unlock();
    fails(16, "in use", asNobody + "coffer check --repair vault --password-file pw");
    ok("coffer lock vault; chmod -R go= vault/*");

    start(AS_NOBODY + "flock vault sh -c 'echo ready; exec sleep 600'").awaitLine();
    assertThat(run(AS_NOBODY + "flock -n vault/d true").err()).contains("Permission denied");
    assertThat(ok(C + "c run drive -- echo works")).isEqualTo("works");
  }
}
