package dev.coffer.fs.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.testing.InMemoryIfPossible;
import dev.coffer.fs.testing.Samples;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.volume.Handle;
import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A vault with watched storage, whose files are used through handles. */
@Timeout(300)
abstract class StreamFixture {
  static final int MIB = 1024 * 1024;

  /** What is encrypted or decrypted ahead in one piece. */
  static final int RUN = MIB / 4;

  /** The size of a read or write in a stream. */
  static final int STEP = RUN / 2;

  final WatchedStore storage = new WatchedStore();

  Path vault;
  Device device;

  CipherSuite suite() {
    return CipherSuite.CTR_HMAC;
  }

  @BeforeEach
  final void unlockNewVault(@TempDir(factory = InMemoryIfPossible.class) Path scratch)
      throws IOException {
    vault = TestVaults.create(scratch.resolve("vault"), suite());
    device = new Device(vault, storage);
  }

  @AfterEach
  final void lock() throws IOException {
    storage.releaseTheCrew();
    device.close();
  }

  final void relock() throws IOException {
    device.close();
    device = new Device(vault, storage);
  }

  /** Stores the file that {@link #open} opens. */
  final byte[] store(int size) throws IOException {
    byte[] content = Samples.bytes(size, size);
    Files.write(device.path("f"), content);
    return content;
  }

  final Handle open(Volume.Access access) throws FsException {
    Volume volume = device.volume;
    return volume.open(volume.lookup(volume.root(), Name.of("f")), access);
  }

  static void write(Handle file, byte[] content, int from, int to) throws FsException {
    for (int at = from; at < to; at += STEP) {
      file.write(at, ByteBuffer.wrap(content, at, Math.min(STEP, to - at)));
    }
  }

  static void expect(Handle file, byte[] content, int from, int to) throws FsException {
    expect(file, content, from, to, STEP);
  }

  /** Reads a stretch in sequence, and compares it with the same one of {@code content}. */
  static void expect(Handle file, byte[] content, int from, int to, int step) throws FsException {
    ByteBuffer buffer = ByteBuffer.allocate(step);
    for (int at = from; at < to; at += step) {
      int length = Math.min(step, to - at);
      assertThat(file.read(at, buffer.clear().limit(length))).isEqualTo(length);
      assertThat(buffer.flip().mismatch(ByteBuffer.wrap(content, at, length)))
          .as("the first wrong byte after %d", at)
          .isEqualTo(-1);
    }
  }

  /** Looks through another unlock, which has nothing in memory. */
  final void expectStored(String name, byte[] content) throws IOException {
    try (Device other = new Device(vault)) {
      assertThat(Arrays.mismatch(Files.readAllBytes(other.path(name)), content))
          .as("the first wrong byte")
          .isEqualTo(-1);
    }
  }
}
