package dev.coffer.crypto;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/**
 * How file content is encrypted: a cipher and a chunk size, and the sizes that follow from them.
 */
public final class CipherSuite {
  private static final int KIB = 1024;
  private static final int USUAL_CHUNK = 32 * KIB;
  private static final int SMALLEST_CHUNK = 4 * KIB;
  private static final int LARGEST_CHUNK = 1024 * KIB;

  /** AES-256-CTR, then HMAC-SHA256, in chunks of 32 KiB. */
  public static final CipherSuite CTR_HMAC = new CipherSuite(Algorithm.CTR_HMAC, USUAL_CHUNK);

  /** AES-256-GCM, in chunks of 32 KiB. */
  public static final CipherSuite GCM = new CipherSuite(Algorithm.GCM, USUAL_CHUNK);

  /** ChaCha20-Poly1305, in chunks of 32 KiB. It suits a processor without AES instructions. */
  public static final CipherSuite CHACHA20 = new CipherSuite(Algorithm.CHACHA20, USUAL_CHUNK);

  /** Eight reserved bytes, then the file's key. */
  static final int HEADER_SECRET = 8 + MasterKey.HALF;

  private static final int WARM_UP_LENGTH = 192;

  /**
   * Past the 15,000 calls after which even a busy JVM gives a method to its optimising compiler.
   */
  private static final int WARM_UP_ROUNDS = 20_000;

  private final Algorithm algorithm;
  private final int chunkSize;

  private CipherSuite(Algorithm algorithm, int chunkSize) {
    this.algorithm = algorithm;
    this.chunkSize = chunkSize;
  }

  /** Returns the constant if one is equal, since programs may compare suites by identity. */
  private static CipherSuite of(Algorithm algorithm, int chunkSize) {
    CipherSuite made = new CipherSuite(algorithm, chunkSize);
    return Stream.of(CTR_HMAC, GCM, CHACHA20).filter(made::equals).findAny().orElse(made);
  }

  static CipherSuite named(String cipherCombo) throws UnsupportedVaultException {
    for (Algorithm algorithm : Algorithm.values()) {
      for (int size = SMALLEST_CHUNK; size <= LARGEST_CHUNK; size *= 2) {
        CipherSuite suite = of(algorithm, size);
        if (suite.cipherCombo().equals(cipherCombo)) {
          return suite;
        }
      }
    }
    throw new UnsupportedVaultException(
        "the vault uses the unknown cipher "
            + JsonMembers.quote(cipherCombo)
            + "; look for a newer Coffer");
  }

  /**
   * Returns the same cipher with chunks of another size.
   *
   * @param bytes a power of two from 4 KiB to 1 MiB
   */
  public CipherSuite withChunkSize(int bytes) {
    if (bytes < SMALLEST_CHUNK || bytes > LARGEST_CHUNK || Integer.bitCount(bytes) != 1) {
      throw new IllegalArgumentException("a chunk size is a power of two from 4 KiB to 1 MiB");
    }
    return of(algorithm, bytes);
  }

  /** Tells whether Cryptomator reads this suite. It refuses to unlock a vault with any other. */
  public boolean opensInCryptomator() {
    return algorithm != Algorithm.CHACHA20 && chunkSize == USUAL_CHUNK;
  }

  Sealer newSealer(MasterKey key) {
    return algorithm.newSealer(key);
  }

  SecretKey keyOf(byte[] bytes) {
    return algorithm.keyOf(bytes);
  }

  /**
   * Returns the keys for headers and MACs, which the caller wipes. Each suite that Cryptomator
   * lacks derives its own keys. A header therefore authenticates under only one chunk size, and no
   * key serves both AES and ChaCha20.
   */
  MasterKey contentKey(MasterKey key) {
    if (opensInCryptomator()) {
      return key.copy();
    }
    byte[] derived = key.derive(cipherCombo(), "content keys", 2 * MasterKey.HALF);
    try {
      return MasterKey.fromBytes(derived);
    } finally {
      Arrays.fill(derived, (byte) 0);
    }
  }

  int nonceSize() {
    return algorithm.nonceSize;
  }

  /** Returns the suite's name in a vault's configuration. */
  public String cipherCombo() {
    return opensInCryptomator()
        ? algorithm.label
        : "COFFER1_" + algorithm.label + "_" + chunkSize / KIB + "K";
  }

  /** Returns the stored size of a file's header. */
  public int headerSize() {
    return HEADER_SECRET + chunkOverhead();
  }

  /** Returns the number of clear bytes in every chunk but a file's last. */
  public int chunkSize() {
    return chunkSize;
  }

  /** Returns how many bytes a chunk gains by encryption. */
  public int chunkOverhead() {
    return algorithm.nonceSize + algorithm.tagSize;
  }

  /**
   * Exercises the suite under a throwaway key, which takes some tenths of a second. The JVM uses
   * the processor's AES and SHA instructions only in code that has run many times, and without this
   * the first few hundred megabytes are several times slower.
   */
  public void warmUp() {
    if (System.getProperty("java.vm.info", "").contains("emulated-client")) {
      return; // The optimising compiler is off, and no other uses those instructions.
    }
    byte[] clear = new byte[WARM_UP_LENGTH];
    byte[] sealed = new byte[clear.length + chunkOverhead()];
    try (MasterKey key = MasterKey.generate();
        ContentCipher cipher = new ContentCipher(key, this);
        FileCipher file = cipher.newFile()) {
      for (int i = 0; i < WARM_UP_ROUNDS; i++) {
        int length = file.encryptChunk(i, clear, 0, clear.length - i % 32, sealed, 0);
        file.decryptChunk(i, sealed, 0, length, clear, 0);
      }
    } catch (AuthenticationException e) {
      throw new IllegalStateException("the Java runtime's cipher does not undo itself", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CipherSuite that
        && algorithm == that.algorithm
        && chunkSize == that.chunkSize;
  }

  @Override
  public int hashCode() {
    return Objects.hash(algorithm, chunkSize);
  }

  @Override
  public String toString() {
    return cipherCombo();
  }
}
