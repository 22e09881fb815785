package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ProgramsTest extends DriveFixture {
  private static final String LIST = "find . -printf '%p %y %m %T@ %l\\n' | sort";

  @ParameterizedTest
  @ValueSource(strings = {"cp -a old drive/copy", "rsync -a old/ drive/copy"})
  void aCopyKeepsTimesAndModesSoThatRsyncFindsNothingToDo(String copy) throws Exception {
    shell.requirePrograms("rsync");
    shell.ok(
        """
        mkdir -p old/deep/empty
        head -c 100000 /dev/urandom >old/deep/large
        echo text >"old/$(printf 'n%.0s' {1..240})"
        touch old/nothing
        ln -s deep/large old/link
        chmod 400 old/deep/large
        chmod 750 old/deep
        find old -depth -exec touch -h -d '2001-02-03 04:05:06.123456' {} +
        """);
    shell.ok(copy);
    relock();
    assertThat(shell.ok("cd drive/copy; " + LIST)).isEqualTo(shell.ok("cd old; " + LIST));
    assertThat(shell.ok("rsync -a --itemize-changes old/ drive/copy")).isEmpty();
    assertThat(shell.ok("diff -r old drive/copy")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "wal"})
  void twoProcessesShareAMappedSqliteDatabase(String journalMode) throws Exception {
    shell.requirePrograms("sqlite3");
    Files.writeString(
        scratch.resolve("work.sql"),
        ".timeout 120000\npragma mmap_size=100000000;\n"
            + "insert into t values (randomblob(9000)); select sum(length(b)) from t;\n"
                .repeat(100));
    assertThat(shell.ok("sqlite3 drive/db 'pragma journal_mode=" + journalMode + "'"))
        .isEqualTo(journalMode);
    shell.ok(
        """
        sqlite3 drive/db 'create table t (b); create index i on t (b)'
        sqlite3 -bail drive/db <work.sql & first=$!
        sqlite3 -bail drive/db <work.sql
        wait $first
        """);
    relock();
    assertThat(shell.ok("sqlite3 drive/db 'pragma integrity_check; select count(*) from t'"))
        .isEqualTo("ok\n200");
  }

  @Test
  void aProgramOnTheDriveRuns() throws Exception {
    assertThat(shell.ok("cp /bin/echo drive/echo; drive/echo ran")).isEqualTo("ran");
  }

  @Test
  void aListingLargerThanOneReplyHasEveryNameOnce() throws Exception {
    shell.ok("cd drive; seq -f 'file-%05g' 3000 | xargs touch");
    relock();
    assertThat(shell.ok("ls drive")).isEqualTo(shell.ok("seq -f 'file-%05g' 3000"));
    assertThat(shell.ok("find drive -type f -delete; ls -A drive")).isEmpty();
  }

  @Test
  void whatTheFormatCannotHoldIsRefusedWithItsOwnError() throws Exception {
    shell.ok("touch drive/file");
    assertThat(shell.run("mknod drive/device c 1 3").output()).contains("not permitted");
    assertThat(shell.run("touch drive/" + "n".repeat(256)).output()).contains("name too long");
    assertThat(shell.ok("ls -A drive")).isEqualTo("file");
  }

  @Test
  void rsyncKeepsAFileWithADecomposedName() throws Exception {
    shell.requirePrograms("rsync");
    Files.writeString(
        Files.createDirectories(scratch.resolve("old/e\u0301te\u0301")).resolve("cafe\u0301"),
        "text");

    shell.ok("rsync -a --delete-after old/ drive/copy");
    relock();

    assertThat(shell.ok("rsync -a --delete-after --itemize-changes old/ drive/copy")).isEmpty();
    assertThat(shell.ok("diff -r old drive/copy")).isEmpty();
  }
}
