package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.coffer.fs.testing.Shell;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A line in fstab, and the names and flags that people bring along from other tools. */
class ServerCommandsIT extends ShellFixture {
  @Test
  void mountAndUmountWorkFromAnFstabFile() throws Exception {
    Shell shell = new Shell(folder);
    shell.requirePrograms("mount.fuse3");
    Shell.require(shell.isRoot(), "mounting from fstab needs root");
    useNewJvms();
    Files.writeString(
        path("fstab"),
        "%s %s fuse.%s defaults,nofail,_netdev,x-systemd.automount,noexec,allow_other,password-file=%s 0 0\n"
            .formatted(path("vault"), path("drive"), LAUNCHER, path("pw")));
    String mount = "timeout 120 mount --fstab fstab ";

    assertThat(ok("mkdir drive; " + mount + "$PWD/drive; " + mount + "-a")).isEmpty();
    assertThat(mounts()).singleElement().asString().contains("noexec", "allow_other", "nosuid");
    // The second mount finds the first host still locking.
    ok("echo text >drive/file; timeout 60 umount drive; " + mount + "-o ro $PWD/drive");
    assertThat(ok("cat drive/file")).isEqualTo("text");
    assertThat(mounts()).singleElement().asString().contains(" ro,");
    ok("timeout 60 umount drive");
    assertThat(mounts()).isEmpty();
  }

  @Test
  void aMountOptionThatWouldNotHoldIsRefused() throws Exception {
    fails(2, "unknown mount option 'sync'", "coffer vault drive -o rw,sync,password-file=pw");
    fails(2, "cannot be remounted", "coffer vault drive -o remount");
    assertThat(run("coffer vault drive -o password=secret").err()).doesNotContain("secret");
    fails(10, "noexec needs", "coffer vault drive -o noexec,frontend=webdav,password-file=pw");
  }

  @Test
  void theOtherNamesWorkAndStatusTellsWhetherAVaultIsUnlocked() throws Exception {
    ok("coffer init other --new-password-file pw --scrypt-cost 10 2>/dev/null");
    ok("coffer mount vault drive --password-file pw");
    assertThat(ok("coffer status vault; coffer status drive")).hasLineCount(2);
    assertThat(run("coffer status other --json")).isEqualTo(new Result(1, "[]\n", ""));

    var locked = JsonParser.parseString(ok("coffer umount vault --json")).getAsJsonArray();
    assertThat(locked)
        .map(each -> each.getAsJsonObject().get("mountPoint").getAsString())
        .containsExactly(path("drive").toString());
    assertThat(run("coffer status vault").code()).isEqualTo(1);
    assertThat(ok("coffer help key add")).isEqualTo(ok("coffer key add --help"));
    fails(2, "Unknown command: 'nothing'", "coffer help nothing");
  }

  @Test
  void findSearchesNamesInEitherSpelling() throws Exception {
    ok("mkdir -p a/b.pdf; touch a/.x.pdf a/b.pdf/C.PDF a/cafe\u0301.pdf a/d.txt; ln -s /a a/loop");
    ok(C + "c put a /");
    assertThat(ok(C + "c find --name '*.pdf'")).isEqualTo("/a/.x.pdf\n/a/b.pdf\n/a/cafe\u0301.pdf");
    assertThat(ok(C + "c find a/b.pdf -i --name 'c.*'")).isEqualTo("/a/b.pdf/C.PDF");
    assertThat(ok(C + "c find --name 'caf\u00e9*' --json")).contains("\"type\":\"file\"");
    fails(1, "/missing", C + "c find missing");
    fails(2, "is not a glob", C + "c find --name '[a'");
  }

  @Test
  void aReverseViewLeavesOutWhatAFileListsAndOtherFileSystems() throws Exception {
    ok("mkdir -p plain/cache; touch plain/kept plain/a.iso plain/cache/file plain/#kept");
    ok("coffer unlock -q vault plain/mounted --password-file pw; touch plain/mounted/file");
    // It is longer than the 64 KiB that Java's writeUTF takes.
    String unused = "a-name-that-no-file-has-in-this-test\r\n".repeat(2000);
    Files.writeString(path("list"), "\uFEFF*.iso\r\n\r\n#kept\r\n- cache/\r\n" + unused);
    String reverse = "coffer reverse plain view --password-file pw --exclude-from ";
    ok(reverse + "list -x --create 2>/dev/null");
    assertThat(ok("coffer find view --password-file pw")).isEqualTo("/#kept\n/kept\n/mounted");

    Files.writeString(path("list"), "+ kept\n");
    fails(2, "only excludes", reverse + "list");
  }
}
