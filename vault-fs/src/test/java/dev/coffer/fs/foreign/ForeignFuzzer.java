package dev.coffer.fs.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.KeyDerivation;
import dev.coffer.crypto.foreign.cryfs.CryfsConfig;
import dev.coffer.crypto.foreign.encfs.EncfsCipher;
import dev.coffer.crypto.foreign.encfs.EncfsConfig;
import dev.coffer.crypto.foreign.encfs.EncfsOptions;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsCipher;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsConfig;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsFlags;
import dev.coffer.crypto.foreign.rclone.RcloneConfig;
import dev.coffer.crypto.foreign.securefs.SecurefsCipher;
import dev.coffer.crypto.foreign.securefs.SecurefsConfig;
import dev.coffer.crypto.foreign.securefs.SecurefsOptions;
import dev.coffer.fs.foreign.cryfs.BlobProbe;
import dev.coffer.fs.foreign.securefs.SqliteFile;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Io;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/** Gives the rest of the input to the parser that its first byte picks. */
public final class ForeignFuzzer {
  private static final char[] PASSWORD = "password".toCharArray();
  private static final int PARSERS = 9;
  private static final long CHEAP = 100;

  private ForeignFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    try {
      parse(Math.floorMod(input[0], PARSERS), Arrays.copyOfRange(input, 1, input.length));
    } catch (UnsupportedVaultException | WrongPasswordException | FsException refusal) {
      assertThat(refusal.getMessage()).isNotBlank().hasLineCount(1);
    }
  }

  private static void parse(int parser, byte[] content) throws IOException {
    switch (parser) {
      case 0 -> {
        GocryptfsConfig config = new GocryptfsConfig(content);
        ifCheap(config.derivation(), () -> config.unlock(PASSWORD));
      }
      case 1 -> {
        EncfsConfig config = new EncfsConfig(content);
        ifCheap(config.derivation(), () -> config.unlock(PASSWORD));
      }
      case 2 -> {
        CryfsConfig config = new CryfsConfig(content);
        ifCheap(config.derivation(), () -> config.unlock(PASSWORD));
      }
      case 3, 4 -> {
        SecurefsConfig config =
            parser == 3 ? SecurefsConfig.ofJson(content) : SecurefsConfig.ofProtobuf(content);
        ifCheap(config.derivation(), () -> config.unlock(PASSWORD, content));
      }
      case 5 -> new RcloneConfig(content).remote("secret").describe();
      case 6 -> SqliteFile.rowsOf(content, "encrypted_mappings");
      case 7 -> BlobProbe.list(content);
      default -> decryptAsNames(new String(content, UTF_8));
    }
  }

  private static void ifCheap(KeyDerivation derivation, Io.Supplier<ForeignCipher> unlock)
      throws IOException {
    if (derivation.work() <= CHEAP) {
      unlock.get().close();
    }
  }

  private static void decryptAsNames(String text) {
    for (GocryptfsFlags flags : GocryptfsFlags.candidates(true)) {
      GocryptfsCipher cipher = new GocryptfsCipher(new byte[32], flags);
      cipher.xattrName(text);
      assertThat(cipher.linkTarget(text)).isNull();
    }
    for (EncfsOptions.Names names : EncfsOptions.Names.values()) {
      new EncfsCipher(
              new byte[32], new EncfsOptions("AES", 16, names, 64, true, true, true, 8, 0, true))
          .linkTarget(text);
    }
    new SecurefsCipher(new byte[96], new SecurefsOptions(64, 12, 0, "...")).linkTarget(text);
  }

  static List<byte[]> seeds() throws IOException {
    byte[] database;
    try (InputStream in = ForeignFuzzer.class.getResourceAsStream("/foreign/long-names.db")) {
      database = in.readAllBytes();
    }
    List<byte[]> contents =
        List.of(
            SampleConfigs.GOCRYPTFS.replace("1024", "2").getBytes(UTF_8),
            SampleConfigs.ENCFS.getBytes(UTF_8),
            SampleConfigs.CRYFS,
            SampleConfigs.SECUREFS.getBytes(UTF_8),
            SampleConfigs.SECUREFS_PROTOBUF,
            SampleConfigs.RCLONE.getBytes(UTF_8),
            database,
            BlobProbe.directory(),
            "../gvKSO7qxzO22k6sGWrS-pg/tWIUauXNQ,mg4oxnpzi87dgW".getBytes(UTF_8));
    return IntStream.range(0, PARSERS)
        .mapToObj(
            i -> ByteBuffer.allocate(1 + contents.get(i).length).put((byte) i).put(contents.get(i)))
        .map(ByteBuffer::array)
        .toList();
  }

  /** Prints the seeds, one a line in Base64. */
  public static void main(String[] args) throws IOException {
    seeds().forEach(seed -> System.out.println(Base64.getEncoder().encodeToString(seed)));
  }
}
