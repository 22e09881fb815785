package dev.coffer.crypto.internal;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.bouncycastle.crypto.macs.CMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * AES-SIV as in RFC 5297, with any number of associated-data items. The format needs both none and
 * one, which the usual AEAD interfaces cannot tell apart. Not thread-safe.
 */
public final class AesSiv {
  private static final int BLOCK = 16;

  private final CMac cmac = new CMac(new JdkAes());
  private final Cipher ctr = Primitives.cipher(Primitives.AES_CTR);
  private final SecretKey ctrKey;
  private final byte[] macOfZero;

  public AesSiv(byte[] macKey, byte[] ctrKey) {
    KeyParameter parameter = new KeyParameter(macKey);
    cmac.init(parameter);
    Arrays.fill(parameter.getKey(), (byte) 0);
    this.ctrKey = Primitives.aesKey(ctrKey);
    macOfZero = mac(new byte[BLOCK]);
  }

  public byte[] encrypt(byte[] clear, byte[]... associated) {
    byte[] sealed = Arrays.copyOf(s2v(clear, associated), BLOCK + clear.length);
    System.arraycopy(count(sealed, clear, 0), 0, sealed, BLOCK, clear.length);
    return sealed;
  }

  /** Returns null if the input fails authentication. */
  public byte @Nullable [] decrypt(byte[] sealed, byte[]... associated) {
    if (sealed.length >= BLOCK) {
      byte[] clear = count(sealed, sealed, BLOCK);
      if (MessageDigest.isEqual(s2v(clear, associated), Arrays.copyOf(sealed, BLOCK))) {
        return clear;
      }
    }
    return null;
  }

  /** Runs CTR over {@code input} from {@code at}, starting at the IV that {@code sealed} holds. */
  private byte[] count(byte[] sealed, byte[] input, int at) {
    byte[] counter = Arrays.copyOf(sealed, BLOCK);
    counter[8] &= 0x7f;
    counter[12] &= 0x7f;
    try {
      ctr.init(Cipher.ENCRYPT_MODE, ctrKey, new IvParameterSpec(counter));
      return ctr.doFinal(input, at, input.length - at);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  private byte[] s2v(byte[] clear, byte[][] associated) {
    byte[] sum = macOfZero.clone();
    for (byte[] item : associated) {
      twice(sum);
      Bytes.xorTo(BLOCK, mac(item), sum);
    }
    byte[] last = Arrays.copyOf(clear, Math.max(BLOCK, clear.length));
    if (clear.length < BLOCK) {
      twice(sum);
      last[clear.length] = (byte) 0x80;
    }
    Bytes.xorTo(BLOCK, sum, 0, last, last.length - BLOCK);
    return mac(last);
  }

  /** The RFC's dbl, without a branch on the secret top bit. */
  private static void twice(byte[] block) {
    int reduction = (block[0] >> 7) & 0x87;
    for (int i = 0; i < BLOCK - 1; i++) {
      block[i] = (byte) ((block[i] << 1) | ((block[i + 1] & 0xff) >>> 7));
    }
    block[BLOCK - 1] = (byte) ((block[BLOCK - 1] << 1) ^ reduction);
  }

  private byte[] mac(byte[] input) {
    byte[] tag = new byte[BLOCK];
    cmac.update(input, 0, input.length);
    cmac.doFinal(tag, 0);
    return tag;
  }
}
