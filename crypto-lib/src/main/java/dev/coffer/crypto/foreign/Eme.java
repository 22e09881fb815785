package dev.coffer.crypto.foreign;

import dev.coffer.crypto.internal.Primitives;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import org.bouncycastle.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Decryption with EME, the wide-block mode of Halevi and Rogaway, on AES. Neither the JDK nor
 * Bouncy Castle has it. It authenticates nothing. Thread-safe.
 */
public final class Eme {
  public static final int BLOCK = 16;
  private static final int MAX_BLOCKS = 128;

  private final Cipher aes = Primitives.cipher("AES/ECB/NoPadding");

  /** The paper's L: twice the encryption of zeros. */
  private final byte[] firstMask;

  public Eme(byte[] key) {
    try {
      aes.init(Cipher.ENCRYPT_MODE, Primitives.aesKey(key));
      firstMask = aes.doFinal(new byte[BLOCK]);
      twice(firstMask);
      aes.init(Cipher.DECRYPT_MODE, Primitives.aesKey(key));
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  /** Decrypts, and removes PKCS#7 padding. Returns null if the length or the padding is wrong. */
  public byte @Nullable [] decryptPadded(byte[] tweak, byte @Nullable [] input) {
    if (input == null
        || input.length == 0
        || input.length % BLOCK != 0
        || input.length > MAX_BLOCKS * BLOCK) {
      return null;
    }
    byte[] blocks = decryptBlocks(masked(input.clone()));
    byte[] sum = tweak.clone();
    addBlocks(blocks, 0, sum);
    byte[] first = decryptBlocks(sum);
    byte[] mask = sum;
    Bytes.xorTo(BLOCK, first, mask);
    for (int at = BLOCK; at < blocks.length; at += BLOCK) {
      twice(mask);
      Bytes.xorTo(BLOCK, mask, 0, blocks, at);
    }
    Bytes.xorTo(BLOCK, tweak, first);
    addBlocks(blocks, BLOCK, first);
    System.arraycopy(first, 0, blocks, 0, BLOCK);
    return Pkcs7.unpad(masked(decryptBlocks(blocks)), BLOCK);
  }

  private static void addBlocks(byte[] blocks, int from, byte[] sum) {
    for (int at = from; at < blocks.length; at += BLOCK) {
      Bytes.xorTo(BLOCK, blocks, at, sum, 0);
    }
  }

  private byte[] masked(byte[] blocks) {
    byte[] mask = firstMask.clone();
    for (int at = 0; at < blocks.length; at += BLOCK) {
      Bytes.xorTo(BLOCK, mask, 0, blocks, at);
      twice(mask);
    }
    return blocks;
  }

  private synchronized byte[] decryptBlocks(byte[] blocks) {
    try {
      return aes.doFinal(blocks);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  /** Doubles a little-endian element of GF(2^128), without a branch on the secret top bit. */
  private static void twice(byte[] block) {
    int reduction = (block[BLOCK - 1] >> 7) & 0x87;
    for (int i = BLOCK - 1; i > 0; i--) {
      block[i] = (byte) ((block[i] << 1) | ((block[i - 1] & 0xff) >>> 7));
    }
    block[0] = (byte) ((block[0] << 1) ^ reduction);
  }
}
