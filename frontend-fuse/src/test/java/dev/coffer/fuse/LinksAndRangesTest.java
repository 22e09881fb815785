package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fuse.jnr.JnrFuseFrontend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hard links, {@code fallocate} and {@code copy_file_range}, as Linux's own programs use them. */
class LinksAndRangesTest extends DriveFixture {
  private static final String DESCRIBE = "find . ! -type d -printf '%p %y %n %s\\n' | sort";

  private Frontend frontend = new FuseFrontend();

  @Override
  void unlock(boolean readOnly) throws Exception {
    drive = TestDrive.mount(frontend, TestVaults.unlock(vault), scratch.resolve("drive"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rsyncCarriesHardLinksThereAndBack(boolean throughLibfuse) throws Exception {
    shell.requirePrograms("rsync", "setfattr");
    frontend = throughLibfuse ? new JnrFuseFrontend() : frontend;
    relock();
    shell.ok(
        """
        mkdir -p old/a old/b; seq 50000 >old/a/file; setfattr -n user.colour -v red old/a/file
        ln old/a/file old/b/same; ln old/a/file old/$(printf %0200d 0); echo alone >old/alone
        ln -s a/file old/link; ln -P old/link old/b/link
        rsync -aHX old/ drive/tree/
        """);
    relock();
    shell.ok("rsync -aHX drive/tree/ back/");
    assertThat(shell.ok("rsync -aHXcni --delete old/ back/")).isEmpty();
    assertThat(shell.ok("cd back; " + DESCRIBE))
        .isEqualTo(shell.ok("cd old; " + DESCRIBE))
        .contains("./b/same f 3", "./link l 2");
  }

  @Test
  void namesShareTheirPagesAndAppendsInterleave() throws Exception {
    String script =
        "cd drive; echo 1 >a; ln a b; cat b; echo 2 >>a; echo 3 >>b; cat a; rm a; stat -c %h b";
    assertThat(shell.ok(script).strip()).isEqualTo("1\n1\n2\n3\n1");
  }

  /** This is how gpg and mail programs lock a file. */
  @Test
  void aLinkServesAsALockWhileOthersLookAtIt() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        cat >count.py <<'END'
        import contextlib, os, pathlib, sys
        own, count = pathlib.Path(sys.argv[1]), pathlib.Path('count')
        own.write_text('holder')
        for turn in range(300):
          while True:
            with contextlib.suppress(FileExistsError):
              os.link(own, 'lock')
            if own.stat().st_nlink == 2:
              break
            with contextlib.suppress(FileNotFoundError):
              assert pathlib.Path('lock').read_text() == 'holder'
          count.write_text(str(int(count.read_text()) + 1))
          os.unlink('lock')
        END
        cd drive; echo 0 >count
        for own in a b c d; do python3 ../count.py $own & done; wait
        cat count
        """;
    assertThat(shell.ok(script)).isEqualTo("1200");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fallocateGivesWhatAPlainFolderWould(boolean throughLibfuse) throws Exception {
    frontend = throughLibfuse ? new JnrFuseFrontend() : frontend;
    relock();
    shell.ok(
        """
        head -c 300000 /dev/urandom >model; cp model drive/file
        blank() { dd if=/dev/zero of=model bs=1 seek=$1 count=$2 conv=notrunc status=none; }
        fallocate -l 1000 drive/file; fallocate --keep-size -l 900000 drive/file
        cmp model drive/file
        fallocate --punch-hole -o 100 -l 70000 drive/file; blank 100 70000
        fallocate --punch-hole -o 299990 -l 5000 drive/file; blank 299990 10
        fallocate --zero-range --keep-size -o 299900 -l 5000 drive/file; blank 299900 100
        cmp model drive/file
        fallocate --zero-range -o 290000 -l 20000 drive/file; blank 290000 20000
        fallocate -o 2000000 -l 5 drive/file; truncate -s 2000005 model
        """);
    assertThat(shell.run("fallocate -l 900T drive/file").output()).containsPattern("large|space");
    assertThat(shell.run("fallocate -n -l 900T drive/file").output())
        .containsPattern("large|space");
    assertThat(shell.run("fallocate -c -l 4096 drive/file").output()).contains("supported");
    relock();
    assertThat(shell.ok("cmp model drive/file")).isEmpty();
  }

  @Test
  void copyFileRangeCopiesWithinAndBetweenFilesAndStopsAtTheEnd() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        head -c 700000 /dev/urandom >a; cp a drive/a
        cat >copy.py <<'END'
        import os
        a, b = os.open('a', os.O_RDWR), os.open('b', os.O_RDWR | os.O_CREAT)
        print(os.copy_file_range(a, b, 1 << 40, 5, 40000), os.copy_file_range(a, b, 9, 700000, 0))
        print(os.copy_file_range(a, a, 300000, 1, 600000))
        END
        python3 copy.py >/dev/null; cd drive; python3 ../copy.py
        """;
    assertThat(shell.ok(script).strip()).isEqualTo("699995 0\n300000");
    relock();
    assertThat(shell.ok("cmp a drive/a; cmp b drive/b")).isEmpty();
  }
}
