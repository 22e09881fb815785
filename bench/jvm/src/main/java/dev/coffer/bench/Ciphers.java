package dev.coffer.bench;

import dev.coffer.crypto.AuthenticationException;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.crypto.ContentCipher;
import dev.coffer.crypto.FileCipher;
import dev.coffer.crypto.MasterKey;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import org.cryptomator.cryptolib.api.Cryptor;
import org.cryptomator.cryptolib.api.CryptorProvider;
import org.cryptomator.cryptolib.api.FileContentCryptor;
import org.cryptomator.cryptolib.api.FileHeader;
import org.cryptomator.cryptolib.api.Masterkey;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One operation is one chunk of 32 KiB, into a buffer that is reused. */
@State(Scope.Thread)
public class Ciphers {
  private static final int CHUNK = 32 * 1024;

  /** The JVM uses the processor's AES and SHA instructions only in code that has run often. */
  private static final int WARM_UP_ROUNDS = 30_000;

  @Param({"Coffer", "Cryptomator"})
  public String engine;

  @Param({"SIV_CTRMAC", "SIV_GCM"})
  public String suite;

  private final byte[] clear = new byte[CHUNK];
  private final byte[] sealed = new byte[CHUNK + 48];
  private Chunks chunks;
  private int sealedLength;

  private interface Chunks {
    int encrypt(int length);

    int decrypt(int length) throws AuthenticationException;
  }

  @Setup
  public void start() throws AuthenticationException {
    new SecureRandom().nextBytes(clear);
    chunks = engine.equals("Coffer") ? coffer() : cryptomator();
    for (int i = 0; i < WARM_UP_ROUNDS; i++) {
      chunks.decrypt(chunks.encrypt(192 - i % 32));
    }
    sealedLength = chunks.encrypt(CHUNK);
  }

  private Chunks coffer() {
    CipherSuite named = suite.equals("SIV_GCM") ? CipherSuite.GCM : CipherSuite.CTR_HMAC;
    FileCipher file = new ContentCipher(MasterKey.generate(), named).newFile();
    return new Chunks() {
      @Override
      public int encrypt(int length) {
        return file.encryptChunk(0, clear, 0, length, sealed, 0);
      }

      @Override
      public int decrypt(int length) throws AuthenticationException {
        return file.decryptChunk(0, sealed, 0, length, clear, 0);
      }
    };
  }

  private Chunks cryptomator() {
    SecureRandom random = new SecureRandom();
    Cryptor cryptor =
        CryptorProvider.forScheme(CryptorProvider.Scheme.valueOf(suite))
            .provide(Masterkey.generate(random), random);
    FileHeader header = cryptor.fileHeaderCryptor().create();
    FileContentCryptor content = cryptor.fileContentCryptor();
    return new Chunks() {
      @Override
      public int encrypt(int length) {
        ByteBuffer into = ByteBuffer.wrap(sealed);
        content.encryptChunk(ByteBuffer.wrap(clear, 0, length), into, 0, header);
        return into.position();
      }

      @Override
      public int decrypt(int length) {
        ByteBuffer into = ByteBuffer.wrap(clear);
        content.decryptChunk(ByteBuffer.wrap(sealed, 0, length), into, 0, header, true);
        return into.position();
      }
    };
  }

  @Benchmark
  public int encrypt() {
    return chunks.encrypt(CHUNK);
  }

  @Benchmark
  public int decrypt() throws AuthenticationException {
    return chunks.decrypt(sealedLength);
  }
}
