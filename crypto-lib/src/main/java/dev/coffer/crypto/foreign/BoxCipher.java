package dev.coffer.crypto.foreign;

import dev.coffer.crypto.internal.AesSiv;
import dev.coffer.crypto.internal.Primitives;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.modes.XChaCha20Poly1305;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated cipher that opens <em>boxes</em>: a nonce, and then ciphertext with a 16-byte
 * tag. Not thread-safe.
 */
public abstract class BoxCipher {
  public static final int TAG = 16;

  private final int nonce;

  private BoxCipher(int nonce) {
    this.nonce = nonce;
  }

  public static BoxCipher gcm(byte[] key, int nonceLength) {
    return new Gcm(key, nonceLength);
  }

  public static BoxCipher xChaCha20(byte[] key) {
    return new XChaCha20(key);
  }

  /** AES-SIV (RFC 5297), with a 16-byte nonce as the last associated item. */
  public static BoxCipher siv(byte[] key) {
    return new Siv(key);
  }

  /** Returns AES-SIV under a key whose first half authenticates and whose second encrypts. */
  public static AesSiv plainSiv(byte[] key) {
    byte[] macKey = Arrays.copyOf(key, key.length / 2);
    byte[] ctrKey = Arrays.copyOfRange(key, key.length / 2, key.length);
    try {
      return new AesSiv(macKey, ctrKey);
    } finally {
      ForeignCipher.wipe(macKey);
      ForeignCipher.wipe(ctrKey);
    }
  }

  public final int overhead() {
    return nonce + TAG;
  }

  /** Writes the content to the start of {@code clear}, or returns false if the box is damaged. */
  public abstract boolean open(byte[] associated, byte[] box, int at, int length, byte[] clear);

  /** Returns the content, or null if the box is damaged. */
  public final byte @Nullable [] open(byte[] associated, byte[] box) {
    if (box.length < overhead()) {
      return null;
    }
    byte[] clear = new byte[box.length - overhead()];
    return open(associated, box, 0, box.length, clear) ? clear : null;
  }

  private static final class Gcm extends BoxCipher {
    private final Cipher gcm = Primitives.cipher("AES/GCM/NoPadding");
    private final SecretKey key;

    Gcm(byte[] key, int nonceLength) {
      super(nonceLength);
      this.key = Primitives.aesKey(key);
    }

    @Override
    public boolean open(byte[] associated, byte[] box, int at, int length, byte[] clear) {
      int nonceLength = overhead() - TAG;
      try {
        gcm.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(8 * TAG, box, at, nonceLength));
        gcm.updateAAD(associated);
        gcm.doFinal(box, at + nonceLength, length - nonceLength, clear, 0);
        return true;
      } catch (AEADBadTagException e) {
        return false;
      } catch (GeneralSecurityException e) {
        throw Primitives.broken(e);
      }
    }
  }

  private static final class XChaCha20 extends BoxCipher {
    private static final int NONCE = 24;

    private final XChaCha20Poly1305 cipher = new XChaCha20Poly1305();
    private final KeyParameter key;

    XChaCha20(byte[] key) {
      super(NONCE);
      this.key = new KeyParameter(key);
    }

    @Override
    public boolean open(byte[] associated, byte[] box, int at, int length, byte[] clear) {
      byte[] nonceBytes = Arrays.copyOfRange(box, at, at + NONCE);
      cipher.init(false, new AEADParameters(key, 8 * TAG, nonceBytes, associated));
      try {
        cipher.doFinal(clear, cipher.processBytes(box, at + NONCE, length - NONCE, clear, 0));
        return true;
      } catch (InvalidCipherTextException e) {
        return false;
      }
    }
  }

  private static final class Siv extends BoxCipher {
    private static final int NONCE = 16;

    private final AesSiv siv;

    Siv(byte[] key) {
      super(NONCE);
      siv = plainSiv(key);
    }

    @Override
    public boolean open(byte[] associated, byte[] box, int at, int length, byte[] clear) {
      byte[] content =
          siv.decrypt(
              Arrays.copyOfRange(box, at + NONCE, at + length),
              associated,
              Arrays.copyOfRange(box, at, at + NONCE));
      if (content == null) {
        return false;
      }
      System.arraycopy(content, 0, clear, 0, content.length);
      ForeignCipher.wipe(content);
      return true;
    }
  }
}
