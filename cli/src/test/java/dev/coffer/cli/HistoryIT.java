package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What real programs leave in history, and the commands that bring it back. */
class HistoryIT extends ShellFixture {
  /** Defines {@code c}, and {@code h}, which runs a history command on {@code vault}. */
  private static final String H =
      C + "h() { what=$1; shift; coffer history $what vault --password-file pw \"$@\"; }\n";

  @BeforeEach
  void switchHistoryOn() throws Exception {
    try (Volume vault =
        VaultFolder.read(path("vault")).unlock("correct horse".toCharArray(), false)) {
      HistoryVolume.historyOf(vault).orElseThrow().configure(HistorySettings.ON);
    }
  }

  /** Returns a line for each version, such as {@code deleted /a 5}, where 5 is the size. */
  private List<String> versions() throws Exception {
    return JsonParser.parseString(ok(H + "h list --json")).getAsJsonArray().asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(each -> text(each, "kind") + " " + text(each, "path") + " " + text(each, "size"))
        .toList();
  }

  private static String text(JsonObject object, String key) {
    return object.get(key).getAsString();
  }

  @Test
  void programsLeaveTheVersionsThatAUserExpects() throws Exception {
    unlock();
    ok(
        """
        mkdir source drive/tree drive/tree/sub drive/mirror
        printf 1 >drive/tree/sub/a; ln -s sub/a drive/tree/link
        for name in vim sed shell; do printf 'one\\n' >drive/$name; done
        printf 12 >drive/mirror/changed; printf 123 >drive/mirror/surplus
        printf 1234 >source/changed; printf 1 >source/new
        coffer lock vault
        """);
    unlock();
    ok(
        """
        rm -rf drive/tree
        for word in two three; do
          vim -u NONE -i NONE -N -c 'set directory=. writebackup' -c "normal cw$word" -c wq \\
            --not-a-term drive/vim >/dev/null 2>&1
        done
        sed -i s/one/three/ drive/sed
        echo other >drive/shell
        rsync -r --delete source/ drive/mirror/
        test "$(ls -A drive | xargs)" = 'mirror sed shell vim'
        coffer lock vault
        """);

    assertThat(versions())
        .containsExactlyInAnyOrder(
            "deleted /tree 0",
            "deleted /tree/link 0",
            "deleted /tree/sub 0",
            "deleted /tree/sub/a 1",
            "replaced /vim 4",
            "replaced /vim 4",
            "replaced /sed 4",
            "replaced /shell 4",
            "replaced /mirror/changed 2",
            "deleted /mirror/surplus 3");
    assertNoFindings();
  }

  @Test
  @EnabledIfSystemProperty(
      named = "coffer.office",
      matches = "true",
      disabledReason = "scripts/test --long installs LibreOffice and runs this")
  void libreOfficeLeavesOneVersionForEachSave() throws Exception {
    unlock();
    List<String> sizes =
        ok("/usr/bin/python3 -B '%s' drive/letter.odt".formatted(resource("office_save.py")))
            .lines()
            .toList();
    ok("test \"$(ls -A drive)\" = letter.odt; coffer lock vault");

    assertThat(versions())
        .containsExactly(
            "replaced /letter.odt " + sizes.get(1), "replaced /letter.odt " + sizes.get(0));
    assertNoFindings();
  }

  @Test
  void aWebDavClientLeavesTheVersionsThatAUserExpects() throws Exception {
    String status = ok("coffer unlock vault --frontend webdav --password-file pw --json");
    hostOf(status);
    JsonObject server = JsonParser.parseString(status).getAsJsonObject();
    ok(
        """
        url=%s
        dav() { curl -u '%s:%s' -fsS -o /dev/null "$@"; }
        printf 1 >one; printf 12 >two; printf 123 >three
        dav -T one "${url}a"; dav -T two "${url}a"
        dav -T three "${url}b"; dav -X MOVE -H "Destination: ${url}a" "${url}b"
        dav -X MKCOL "${url}d"; dav -T one "${url}d/c"; dav -X DELETE "${url}d"
        coffer lock vault
        """
            .formatted(text(server, "url"), text(server, "user"), text(server, "password")));

    assertThat(versions())
        .containsExactly("deleted /d 0", "deleted /d/c 1", "replaced /a 2", "replaced /a 1");
  }

  @Test
  void aFolderComesBackBesideAnUnlockedDriveAndInACopyOfTheVault() throws Exception {
    unlock();
    Result result =
        run(
            H
                + """
                mkdir -p tree/sub; seq 30000 >tree/sub/a; echo b >tree/b; ln -s sub/a tree/link
                chmod 640 tree/b; chmod 700 tree/sub; touch -d 2001-02-03 tree/b
                setfattr -n user.colour -v blue tree/b
                cp -a tree drive/
                # Attributes are recorded at most once a second.
                sleep 1.1; before=$(date -Ins)
                echo ransom >drive/tree/sub/a; mv drive/tree/b drive/tree/b.locked
                echo pay >drive/tree/note; chmod 777 drive/tree/sub
                rm -rf drive/.coffer-history-v1 drive/tree/link
                coffer status --json | grep -q '"on": *true'
                same() { test -z "$(rsync -naciXO --omit-link-times --delete tree/ "$1/")"; }
                h restore /tree --at "$before"
                until same drive/tree; do sleep 0.1; done
                rm -rf drive/tree; coffer lock vault
                coffer convert vault copy --password-file pw --new-password-file pw --scrypt-cost 10
                coffer history restore copy /tree --at "$before" --password-file pw
                coffer unlock copy drive --password-file pw; same drive/tree; coffer lock copy
                """);

    assertThat(result.code()).as(result.toString()).isZero();
    assertThat(versions()).contains("replaced /tree/sub/a 7", "deleted /tree/note 4");
  }

  @Test
  void commandsKeepRestoreAndPurge() throws Exception {
    Result result =
        run(
            H
                + """
                echo one >a; c put a /; echo three >a; c put a /; c rm /a
                id=$(h list /a | awk '/replaced/ { print $1 }')
                h restore /a --id "$id" --to /b; c cat /b
                c rm /b --permanent
                """);

    assertThat(result.out()).as(result.toString()).isEqualTo("one\n");
    assertThat(versions()).containsExactly("deleted /a 6", "replaced /a 4");
    fails(2, "such as 2026-03-14T09:30", H + "h restore /a --at yesterday");
    fails(1, "holds nothing", H + "h purge /a; h restore /a");
  }

  @Test
  void onAFullDiskTheOldestHistoryGoesBeforeAWriteFails() throws Exception {
    Shell.require(new Shell(folder).isRoot(), "mounting a tmpfs needs root");
    ok("mkdir disk; mount -t tmpfs -o size=16m tmpfs disk; mv vault disk; ln -s disk/vault vault");
    try {
      run(H + "h on --max-size 1G");
      unlock();
      String status =
          ok(
              """
              head -c 4000000 /dev/urandom >data
              for name in a b c; do cp data drive/$name; rm drive/$name; done
              cat data data >drive/large; cat data data | cmp - drive/large
              coffer status; coffer lock vault
              """);

      assertThat(status).contains("history", "full");
      assertThat(versions()).contains("deleted /c 4000000").doesNotContain("deleted /a 4000000");
      assertNoFindings();
    } finally {
      run("coffer lock --all --force; umount --lazy disk");
    }
  }

  @Test
  void itWorksOnLayers() throws Exception {
    Result result =
        run(
            """
            p() { coffer "$@" --password-file pw; }
            p create a --mirror b --history --scrypt-cost 10; p unlock a drive >&2
            echo old >drive/file; echo new >drive/draft; mv drive/draft drive/file; coffer lock a >&2
            mv a away; p history restore b /file; p cat b /file
            """);

    assertThat(result.out()).as(result.toString()).endsWith("old\n");
  }
}
