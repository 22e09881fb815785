package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FilesIT extends ShellFixture {
  @Test
  void filesGoInMoveAboutAndComeOut() throws Exception {
    ok(
        C
            + """
        mkdir -p tree/deep; echo one >tree/one; echo two >tree/deep/.two; ln -s one tree/link
        chmod 640 tree/one; touch -d 2001-02-03T04:05:06Z tree/one
        c mkdir -p /a/b
        c put tree /a
        c put tree/. /a/b
        echo piped | c put - /piped
        c mv /a/b/deep /a/tree/one /
        c rm -r /a/b
        c rm -f /missing
        """);

    assertThat(ok(C + "c ls -R"))
        .isEqualTo(
            "/:\na\ndeep\none\npiped\n\n/a:\ntree\n\n/a/tree:\ndeep\nlink\n\n/a/tree/deep:\n\n/deep:");
    assertThat(ok(C + "export TZ=UTC; c ls -l one a/tree/link"))
        .matches("-rw-r----- +4 2001-02-03 04:05 /one\nl.* /a/tree/link -> one");
    assertThat(ok(C + "c ls --json /one"))
        .isEqualTo(
            "[{\"name\":\"one\",\"path\":\"/one\",\"type\":\"file\",\"size\":4,\"mode\":\"0640\",\"modified\":\"2001-02-03T04:05:06Z\"}]");
    assertThat(ok(C + "c cat one /deep/.two; c get /piped -")).isEqualTo("one\ntwo\npiped");
    assertThat(ok(C + "c get / out; c get /one out/renamed; ls out; stat -c '%a %Y' out/renamed"))
        .isEqualTo("a\ndeep\none\npiped\nrenamed\n640 981173106");
  }

  @Test
  void aMistakeIsOneLineAndChangesNothing() throws Exception {
    ok(C + "c mkdir /folder; c put pw /file; ln -s pw link");
    fails(1, "/missing does not exist", C + "c cat /missing");
    fails(1, "/folder", C + "c cat /folder");
    fails(1, "add -r", C + "c rm /folder");
    fails(1, "top folder", C + "c rm -r /");
    fails(1, "same file", C + "c mv /file /");
    fails(1, "into itself", C + "c mv /folder /folder/in");
    fails(1, "not a folder", C + "c rm /file/");
    fails(1, "/file is in the way", C + "c mkdir /file");
    fails(1, "not a folder", C + "c put pw pw /file");
    fails(1, "not a folder", C + "c put pw /new/");
    fails(1, "no plaintext", C + "c get /file vault");
    fails(1, "is a link", C + "c get /file link");
    fails(2, "empty", C + "c rm -r ''");
    fails(2, "PATH", C + "c put pw");
    assertThat(ok(C + "c ls")).isEqualTo("file\nfolder");
  }

  @Test
  void controlCharactersAreEscapedOnATerminalAlone() throws Exception {
    ok(C + "c put pw \"$(printf 'a\\033[2Jb')\"");
    assertThat(ok(C + "c ls")).isEqualTo("a\033[2Jb");
    assertThat(onTerminal("coffer ls vault --password-file pw </dev/null").out())
        .isEqualTo("a\\u001b[2Jb\n");
  }

  @Test
  void aTerminalGetsAProgressBar() throws Exception {
    ok("head -c 5000000 /dev/zero >large");
    assertThat(onTerminal("coffer put vault large / --password-file pw").out())
        .contains("100%", "5/5 MB");
  }

  @Test
  void anyNameWorksUnderCronsEmptyEnvironment() throws Exception {
    String cron = "env -i COFFER_JAR=\"$COFFER_JAR\" JAVA_HOME=\"$JAVA_HOME\" bin/coffer ";
    ok("echo text >'Grüße 日本語'; " + cron + "put vault 'Grüße 日本語' / --password-file pw");
    assertThat(ok(cron + "get vault / out --password-file pw; ls out")).isEqualTo("Grüße 日本語");
  }

  @Test
  void aSignalLeavesNoHalfFile() throws Exception {
    ok(C + "c put pw /file; mkfifo pipe");
    Job put = start("exec coffer put vault - /file --password-file pw <pipe");
    start("exec >pipe; head -c 3000000 /dev/zero; exec sleep 600");
    ok("until find vault -size +1000k | grep -q .; do sleep 0.1; done");
    put.process().destroy();
    assertThat(put.finish().code()).isEqualTo(143);
    assertThat(ok(C + "c ls -a; c cat /file")).isEqualTo("file\ncorrect horse");
  }

  @Test
  void aReaderThatLeavesIsNoErrorAndAFullOneIs() throws Exception {
    useNewJvms();
    assertThat(ok(C + "yes | head -c 5000000 | c put - /file; c cat /file | head -1"))
        .isEqualTo("y");
    fails(1, "No space", C + "c cat /file >/dev/full");
  }

  @Test
  @Tag("smoke")
  void theCommandsWorkBesideADrive() throws Exception {
    unlock();
    assertThat(ok(C + "echo drive >drive/a; c put pw /b; c cat /a; cat drive/b"))
        .isEqualTo("drive\ncorrect horse");
  }

  @Test
  void locateGoesBothWays() throws Exception {
    String name = "/folder/" + "n".repeat(200);
    ok(C + "c mkdir /folder; c put pw " + name);
    String stored = ok(C + "c locate " + name);
    assertThat(Path.of(stored)).isRegularFile().startsWith(path("vault/d"));
    assertThat(ok(C + "c locate --reverse " + stored)).isEqualTo(name);
    assertThat(ok(C + "c locate --reverse \"$(c locate /folder)\"")).isEqualTo("/folder");
    fails(1, "no entry", C + "c locate --reverse vault.cryptomator");
  }

  @Test
  void aSlashFollowsALinkAndANewFolderGetsItsSourcesMode() throws Exception {
    ok(C + "mkdir -m 700 real; cp pw real; ln -s real link; c put link/ /; c get /link/. out");
    assertThat(ok("stat -c %a out; ls out")).isEqualTo("700\npw");
  }

  @Test
  void putDoesNotCopyAVaultsDriveIntoItself() throws Exception {
    ok("mkdir user; cp pw user; coffer unlock vault user/drive --password-file pw");
    fails(1, "own folder or drive", C + "c put user /");
    assertThat(ok(C + "c ls /user")).isEqualTo("pw");
  }

  @Test
  void whatCannotBeListedIsNotLeftOutInSilence() throws Exception {
    ok(C + "c put pw /a; c put pw /b; c mkdir /c; rm -r \"$(c locate /c)\"");
    fails(1, "content is missing", C + "c get /c out");
    ok(C + "f=$(c locate /a); mv $f \"${f%/*}/unknown.c9r\"");
    Result result = run(C + "c get / all");
    assertThat(result.code()).isEqualTo(1);
    assertThat(result.err()).contains("not downloaded: 1");
    assertThat(path("all/b")).exists();
  }

  @Test
  void putAndGetCarryExtendedAttributes() throws Exception {
    new Shell(folder).requirePrograms("setfattr");
    ok("mkdir tree; echo text >tree/file; setfattr -n user.colour -v red tree tree/file");
    assertThat(ok(C + "c put tree /; c get /tree back; getfattr -Rd back"))
        .isEqualTo("# file: back\nuser.colour=\"red\"\n\n# file: back/file\nuser.colour=\"red\"");
  }
}
