package dev.coffer.crypto.foreign;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.internal.Primitives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The keys of another tool's vault. Closing overwrites them. Subclasses are thread-safe. */
public abstract class ForeignCipher implements AutoCloseable {
  private static final byte[] IDENTITY_SALT = "coffer foreign vault 1".getBytes(US_ASCII);

  private final List<byte[]> keys = new ArrayList<>();

  /** Takes ownership of the secret from which all of the vault's keys come. */
  protected ForeignCipher(byte[] secret) {
    keys.add(secret);
  }

  /** Takes ownership of one more key, and returns it. */
  protected final byte[] own(byte[] key) {
    keys.add(key);
    return key;
  }

  /**
   * Returns a key that stands for this vault in the mark of an unfinished copy. It opens nothing.
   */
  public final MasterKey identity() {
    byte[] derived = Primitives.hkdf(keys.get(0).clone(), IDENTITY_SALT, new byte[0], 64);
    try {
      return MasterKey.fromBytes(derived);
    } finally {
      wipe(derived);
    }
  }

  public static void wipe(byte[] secret) {
    Arrays.fill(secret, (byte) 0);
  }

  protected static boolean isZero(byte[] bytes, int at, int length) {
    for (int i = at; i < at + length; i++) {
      if (bytes[i] != 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public final void close() {
    keys.forEach(ForeignCipher::wipe);
  }
}
