package dev.coffer.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.internal.AesSiv;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/**
 * Encrypts names and directory ids with AES-SIV.
 *
 * <p>Encryption is deterministic, so that a name can be looked up. It reveals the name's length,
 * and a name authenticates only in the directory that it was encrypted for. Thread-safe. It keeps
 * its own copy of the master key, which closing wipes.
 */
public final class NameCipher implements AutoCloseable {
  private final MasterKey key;
  private final EnginePool<AesSiv> engines;

  /** Copies {@code key}, so the caller may wipe its own. */
  public NameCipher(MasterKey key) {
    MasterKey copy = key.copy();
    this.key = copy;
    this.engines = new EnginePool<>(() -> new AesSiv(copy.macKey(), copy.encryptionKey()));
  }

  /**
   * Encrypts {@code name} exactly as spelled; the format stores new names in NFC.
   *
   * @param directoryId the id of the name's parent, which is empty for the root
   * @return padded Base64url, without a suffix
   */
  public String encryptName(String name, String directoryId) {
    return Base64.getUrlEncoder().encodeToString(encrypt(name, directoryId.getBytes(UTF_8)));
  }

  /** Undoes {@link #encryptName}, and refuses all that it cannot have returned. */
  public String decryptName(String encrypted, String directoryId) throws AuthenticationException {
    AesSiv siv = engines.take();
    try {
      byte[] sealed = Base64.getUrlDecoder().decode(encrypted);
      if (!Base64.getUrlEncoder().encodeToString(sealed).equals(encrypted)) {
        throw new AuthenticationException("a name");
      }
      byte[] clear = siv.decrypt(sealed, directoryId.getBytes(UTF_8));
      if (clear == null) {
        throw new AuthenticationException("a name");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(clear)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new AuthenticationException("a name");
    } finally {
      engines.giveBack(siv);
    }
  }

  /** Returns the bytes whose SHA-1 hash names a directory's content folder. */
  public byte[] encryptDirectoryId(String directoryId) {
    return encrypt(directoryId);
  }

  private byte[] encrypt(String text, byte[]... associated) {
    AesSiv siv = engines.take();
    try {
      return siv.encrypt(text.getBytes(UTF_8), associated);
    } finally {
      engines.giveBack(siv);
    }
  }

  @Override
  public void close() {
    engines.close();
    key.close();
  }
}
