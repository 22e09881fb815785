package dev.coffer.crypto.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.internal.Primitives;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.security.GeneralSecurityException;
import java.util.function.UnaryOperator;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * A function that stretches a password, with a cost that comes from an untrusted configuration. The
 * factories refuse more than 1 GiB of memory, and more than a few minutes of work. Unlike Coffer's
 * own passwords, those of other tools are not normalised.
 */
public final class KeyDerivation {
  private static final long MAX_MEMORY_KIB = 1 << 20;

  /** In KiB of memory that are filled. CryFS's default is a quarter of this. */
  private static final long MAX_WORK_KIB = 1 << 24;

  private static final long MAX_ITERATIONS = 50_000_000;
  private static final int MAX_LANES = 64;
  private static final int MAX_SCRYPT_BLOCK_SIZE = 1024;

  private interface Stretcher {
    byte[] derive(char[] password, byte[] salt, int length);
  }

  private final String description;
  private final long work;
  private final Stretcher stretcher;

  private KeyDerivation(String description, long work, Stretcher stretcher) {
    this.description = description;
    this.work = work;
    this.stretcher = stretcher;
  }

  public static KeyDerivation scrypt(ForeignTool tool, long n, long r, long p)
      throws UnsupportedVaultException {
    String description = "scrypt N = %s, r = %s, p = %s".formatted(n, r, p);
    // RFC 7914 also requires N < 2^(16 r).
    if (n < 2 || Long.bitCount(n) != 1 || r < 1 || p < 1 || (r == 1 && n >= 1 << 16)) {
      throw impossible(description);
    } else if (r > MAX_SCRYPT_BLOCK_SIZE
        || p > MAX_LANES
        || n > 8 * MAX_MEMORY_KIB / r
        || n * r * p / 8 > MAX_WORK_KIB) {
      throw tooCostly(tool, description);
    }
    return new KeyDerivation(
        description,
        n * r * p / 8,
        (password, salt, length) ->
            withUtf8(
                password,
                bytes -> SCrypt.generate(bytes, salt, (int) n, (int) r, (int) p, length)));
  }

  public static KeyDerivation argon2id(ForeignTool tool, long passes, long memoryKib, long lanes)
      throws UnsupportedVaultException {
    String description = "Argon2id t = %s, m = %s KiB, p = %s".formatted(passes, memoryKib, lanes);
    if (passes < 1 || lanes < 1 || memoryKib / 8 < lanes) {
      throw impossible(description);
    } else if (lanes > MAX_LANES
        || memoryKib > MAX_MEMORY_KIB
        || passes > 4 * MAX_WORK_KIB / memoryKib) {
      throw tooCostly(tool, description);
    }
    return new KeyDerivation(
        description,
        passes * memoryKib,
        (password, salt, length) -> {
          Argon2BytesGenerator generator = new Argon2BytesGenerator();
          generator.init(
              new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                  .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                  .withIterations((int) passes)
                  .withMemoryAsKB((int) memoryKib)
                  .withParallelism((int) lanes)
                  .withSalt(salt)
                  .build());
          return withUtf8(
              password,
              bytes -> {
                byte[] key = new byte[length];
                generator.generateBytes(bytes, key);
                return key;
              });
        });
  }

  /** Takes {@code SHA1} or {@code SHA256}. The salt must not be empty. */
  public static KeyDerivation pbkdf2(ForeignTool tool, String digest, long iterations)
      throws UnsupportedVaultException {
    String description = "PBKDF2-%s with %s iterations".formatted(digest, iterations);
    if (iterations < 1) {
      throw impossible(description);
    } else if (iterations > MAX_ITERATIONS) {
      throw tooCostly(tool, description);
    }
    return new KeyDerivation(
        description,
        iterations,
        (password, salt, length) -> {
          PBEKeySpec spec = new PBEKeySpec(password, salt, (int) iterations, 8 * length);
          try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmac" + digest)
                .generateSecret(spec)
                .getEncoded();
          } catch (GeneralSecurityException e) {
            throw Primitives.broken(e);
          } finally {
            spec.clearPassword();
          }
        });
  }

  private static UnsupportedVaultException impossible(String description) {
    return new UnsupportedVaultException(
        "the configuration is damaged: %s is impossible; restore it from a backup"
            .formatted(description));
  }

  private static UnsupportedVaultException tooCostly(ForeignTool tool, String description) {
    return tool.unsupported("a key cost above the limit (" + description + ")");
  }

  /** Returns a password's UTF-8 bytes, which the caller wipes. */
  public static byte[] utf8(char[] password) {
    ByteBuffer encoded = UTF_8.encode(CharBuffer.wrap(password));
    byte[] bytes = new byte[encoded.remaining()];
    encoded.get(bytes).clear().put(new byte[encoded.capacity()]);
    return bytes;
  }

  private static byte[] withUtf8(char[] password, UnaryOperator<byte[]> use) {
    byte[] bytes = utf8(password);
    try {
      return use.apply(bytes);
    } finally {
      ForeignCipher.wipe(bytes);
    }
  }

  public byte[] derive(char[] password, byte[] salt, int length) {
    return stretcher.derive(password, salt, length);
  }

  /** Returns a number that grows with the time of one derivation, very roughly in microseconds. */
  public long work() {
    return work;
  }

  @Override
  public String toString() {
    return description;
  }
}
