package dev.coffer.crypto.foreign.encfs;

import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.internal.Primitives;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.OptionalLong;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.Pack;

/** The three operations from which EncFS is built, under one key. Not thread-safe. */
final class EncfsEngine {
  /** The stream mode reverses the bytes within pieces of this size. */
  private static final int PIECE = 64;

  private final SecretKey key;
  private final byte[] ivPrefix;
  private final Mac hmac;
  private final Cipher cbc;
  private final Cipher cfb;

  EncfsEngine(EncfsOptions options, byte[] secret) {
    byte[] keyBytes = Arrays.copyOf(secret, options.keyBytes());
    key = new SecretKeySpec(keyBytes, options.algorithm());
    hmac = Primitives.mac("HmacSHA1", keyBytes);
    ForeignCipher.wipe(keyBytes);
    ivPrefix = Arrays.copyOfRange(secret, options.keyBytes(), secret.length);
    cbc = Primitives.cipher(options.algorithm() + "/CBC/NoPadding");
    cfb = Primitives.cipher(options.algorithm() + "/CFB/NoPadding");
  }

  /** Decrypts whole cipher blocks in place. */
  void decryptBlocks(byte[] data, int length, long seed) {
    decrypt(cbc, data, length, seed);
  }

  /** Decrypts any number of bytes in place. */
  void decryptStream(byte[] data, int length, long seed) {
    decrypt(cfb, data, length, seed + 1);
    unchain(data, length);
    for (int start = 0; start < length; start += PIECE) {
      for (int low = start, high = Math.min(length, start + PIECE) - 1; low < high; low++, high--) {
        byte swapped = data[low];
        data[low] = data[high];
        data[high] = swapped;
      }
    }
    decrypt(cfb, data, length, seed);
    unchain(data, length);
  }

  private static void unchain(byte[] data, int length) {
    for (int i = length - 1; i > 0; i--) {
      data[i] ^= data[i - 1];
    }
  }

  private void decrypt(Cipher cipher, byte[] data, int length, long seed) {
    hmac.update(ivPrefix);
    byte[] iv = hmac.doFinal(Pack.longToLittleEndian(seed));
    try {
      cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(iv, 0, ivPrefix.length));
      cipher.doFinal(data, 0, length, data, 0);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  /** Returns HMAC-SHA1 folded to 64 bits. EncFS leaves the hash's last byte out. */
  long mac(byte[] data, int at, int length, OptionalLong chain) {
    hmac.update(data, at, length);
    if (chain.isPresent()) {
      hmac.update(Pack.longToLittleEndian(chain.getAsLong()));
    }
    byte[] hash = hmac.doFinal();
    for (int i = Long.BYTES; i < hash.length - 1; i++) {
      hash[i % Long.BYTES] ^= hash[i];
    }
    return Pack.bigEndianToLong(hash, 0);
  }

  static int fold32(long mac) {
    return (int) (mac ^ (mac >>> 32));
  }

  static int fold16(long mac) {
    return (fold32(mac) ^ (fold32(mac) >>> 16)) & 0xffff;
  }
}
