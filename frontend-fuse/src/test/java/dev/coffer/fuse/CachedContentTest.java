package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coffer.fuse.kernel.Opcode;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Which reads go through the kernel's page cache, and that each way gives the right bytes. */
class CachedContentTest extends TracedDriveFixture {
  private static final int LARGE = 9 << 20;
  private static final String CACHED = "fincore --bytes --noheadings --output RES drive/";

  /** Stores large files named a to c, and mounts anew. */
  private void storeLargeFiles() throws Exception {
    String[] kernel = System.getProperty("os.version").split("\\D+", -1);
    assumeTrue(Integer.parseInt(kernel[0]) * 1000 + Integer.parseInt(kernel[1]) >= 6006);
    shell.requirePrograms("python3", "fincore");
    shell.ok("head -c %d /dev/urandom | tee drive/a drive/b drive/c >noise".formatted(LARGE));
    relock();
  }

  private long cachedBytes(String name) throws Exception {
    return Long.parseLong(shell.ok(CACHED + name).strip());
  }

  @Test
  void aProgramThatHasStreamedReadsPastTheCacheUnlessTheFileIsReadAgain() throws Exception {
    storeLargeFiles();
    shell.ok("dd if=drive/a bs=128k | cmp - noise; dd if=drive/b bs=128k | cmp - noise");
    assertThat(cachedBytes("a")).isEqualTo(LARGE);
    assertThat(cachedBytes("b")).isZero();

    shell.ok("dd if=drive/b bs=128k | cmp - noise");
    assertThat(furtherRequestsOf("dd if=drive/b bs=128k | cmp - noise"))
        .doesNotContain(Opcode.READ);
  }

  @Test
  void aProgramThatReadsInSmallPiecesKeepsTheCache() throws Exception {
    storeLargeFiles();
    shell.ok("cat drive/c >copy");
    var requests = furtherRequestsOf("for f in a b; do dd if=drive/$f bs=4k | cmp - noise; done");
    assertThat(Collections.frequency(requests, Opcode.READ)).isBetween(2, 2 * LARGE / 65536);
  }

  @Test
  void aProgramThatStopsStreamingGetsTheCacheBack() throws Exception {
    storeLargeFiles();
    shell.ok("dd if=drive/a bs=128k of=copy; dd if=drive/b bs=4k count=2 of=copy");
    shell.ok("dd if=drive/c bs=128k of=copy");
    assertThat(cachedBytes("b")).isZero();
    assertThat(cachedBytes("c")).isEqualTo(LARGE);
  }

  @Test
  void aReaderPastTheCacheCanMapItsFileAndSeesEveryWrite() throws Exception {
    storeLargeFiles();
    String script =
        """
        python3 - <<'END'
        import mmap, os, subprocess
        noise = open('noise', 'rb').read()
        def stream(file): return b''.join(iter(lambda: os.read(file, 1 << 17), b''))
        assert stream(os.open('drive/a', os.O_RDONLY)) == noise
        reader = os.open('drive/b', os.O_RDONLY)
        assert stream(reader) == noise
        print(subprocess.check_output('%sb', shell=True, text=True).strip())
        shared = mmap.mmap(reader, 0, mmap.MAP_SHARED, mmap.PROT_READ)
        private = mmap.mmap(reader, 0, mmap.MAP_PRIVATE, mmap.PROT_READ)
        assert shared[:] == noise and private[:] == noise
        writer = os.open('drive/b', os.O_RDWR)
        os.pwrite(writer, b'written', 5000)
        mapped = mmap.mmap(writer, 0)
        mapped[70000:70006] = b'mapped'
        assert os.pread(reader, 7, 5000) == shared[5000:5007] == b'written'
        assert os.pread(reader, 6, 70000) == shared[70000:70006] == b'mapped'
        END
        """;
    assertThat(shell.ok(script.formatted(CACHED))).isEqualTo("0");
  }

  @Test
  void aSmallFileThatIsSentWithItsOpenHasItsBytesAtEverySize() throws Exception {
    String sizes = "for n in 0 1 4095 4096 4097 32768 131071 131072 131073; do %s; done";
    shell.ok(sizes.formatted("head -c $n /dev/urandom | tee drive/$n >$n"));
    relock();
    shell.ok(sizes.formatted("cmp drive/$n $n; test $(stat -c %s drive/$n) = $n"));
  }

  @Test
  void lookingAtASmallFileDoesNotFetchIt() throws Exception {
    shell.ok("echo text >drive/file");
    relock();
    shell.ok("stat drive/file; ls -l drive");
    assertThat(drive.volume().traffic().read()).isZero();
  }

  @Test
  void sendingASmallFileNeverUndoesAChangeThatRacesWithIt() throws Exception {
    shell.requirePrograms("python3");
    shell.ok("for n in {0..199}; do printf '%0100000d' 0 >drive/$n; done");
    relock();
    String script =
        """
        python3 - <<'END'
        import os, threading
        wrong = 0
        for n in range(200):
          path, start = f'drive/{n}', threading.Barrier(2)
          os.stat(path)
          def read():
            start.wait()
            os.close(os.open(path, os.O_RDONLY))
          reader = threading.Thread(target=read)
          reader.start()
          start.wait()
          if n % 2: os.truncate(path, 3)
          else:
            with open(path, 'r+b', 0) as file: file.write(b'new')
          reader.join()
          wrong += open(path, 'rb').read(4) != (b'000' if n % 2 else b'new0')
        print(wrong)
        END
        """;
    assertThat(shell.ok(script)).isEqualTo("0");
  }
}
