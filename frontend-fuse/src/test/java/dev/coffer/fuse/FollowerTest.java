package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/**
 * A reader goes through the kernel's cache, while the writer that fills its file may go past it.
 */
class FollowerTest extends DriveFixture {
  private static final String START =
      """
      python3 - <<'END'
      import os, random, threading
      random.seed(1)
      noise = os.urandom(6 << 20)
      writer = os.open('drive/file', os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
      reader = os.open('drive/file', os.O_RDONLY)
      def length(): return random.choice([1, 100, 4096, 5000, 32768, 300000])
      """;

  @Test
  void aReaderSeesEachWriteAtOnce() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        model = bytearray()
        for turn in range(120):
          at = len(model) if turn % 3 else random.randint(0, len(model))
          data = noise[turn:turn + length()]
          assert os.pwrite(writer, data, at) == len(data)
          model[at:at + len(data)] = data
          start = max(0, at - 5000)
          assert os.pread(reader, 400000, start) == model[start:start + 400000], turn
        os.close(writer)
        print(open('drive/file', 'rb').read() == model)
        END
        """;
    assertThat(shell.ok(START + script)).isEqualTo("True");
  }

  @Test
  void aReaderThatRacesTheWriterGetsEveryByte() throws Exception {
    shell.requirePrograms("python3");
    String script =
        """
        def fill():
          at = 0
          while at < len(noise): at += os.write(writer, noise[at:at + length()])
        filler = threading.Thread(target=fill)
        filler.start()
        seen = bytearray()
        while filler.is_alive(): seen += os.read(reader, 131072)
        while more := os.read(reader, 131072): seen += more
        print(seen == noise)
        END
        """;
    assertThat(shell.ok(START + script)).isEqualTo("True");
  }
}
