package dev.coffer.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation is one file of 64 MiB, from opening to closing, in pieces of 128 KiB. */
@State(Scope.Thread)
public class Streams {
  private static final int SIZE = 64 * 1024 * 1024;

  private final byte[] piece = new byte[128 * 1024];
  private Path stored;
  private Path fresh;

  @Setup
  public void start(OpenVault vault) throws IOException {
    new Random(1).nextBytes(piece);
    stored = vault.files.getPath("/stored");
    fresh = vault.files.getPath("/fresh");
    fill(stored);
  }

  @Setup(Level.Invocation)
  public void makeRoom() throws IOException {
    Files.deleteIfExists(fresh);
  }

  private void fill(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int at = 0; at < SIZE; at += piece.length) {
        out.write(piece);
      }
    }
  }

  @Benchmark
  public void write() throws IOException {
    fill(fresh);
  }

  @Benchmark
  public void read() throws IOException {
    long total = 0;
    try (InputStream in = Files.newInputStream(stored)) {
      for (int count; (count = in.read(piece)) >= 0; ) {
        total += count;
      }
    }
    if (total != SIZE) {
      throw new IOException(total + " bytes were read");
    }
  }
}
