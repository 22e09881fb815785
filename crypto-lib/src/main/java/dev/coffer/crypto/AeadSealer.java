package dev.coffer.crypto;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;

/** One of the JDK's authenticated ciphers, with a 96-bit nonce and a full tag. */
abstract class AeadSealer implements Sealer {
  static final int NONCE = 12;
  static final int TAG = 16;

  /** Returns a cipher that is ready for the nonce at {@code sealed[at]}. */
  abstract Cipher start(int mode, SecretKey key, byte[] sealed, int at)
      throws GeneralSecurityException;

  @Override
  public final byte[] chunkContext(byte[] headerNonce, long index) {
    return ByteBuffer.allocate(Long.BYTES + NONCE).putLong(index).put(headerNonce).array();
  }

  @Override
  public final void seal(
      SecretKey key, byte[] context, byte[] clear, int at, int length, byte[] sealed, int sealedAt)
      throws GeneralSecurityException {
    Cipher cipher = start(Cipher.ENCRYPT_MODE, key, sealed, sealedAt);
    cipher.updateAAD(context);
    cipher.doFinal(clear, at, length, sealed, sealedAt + NONCE);
  }

  @Override
  public final boolean open(
      SecretKey key, byte[] context, byte[] sealed, int at, int length, byte[] clear, int clearAt)
      throws GeneralSecurityException {
    Cipher cipher = start(Cipher.DECRYPT_MODE, key, sealed, at);
    cipher.updateAAD(context);
    try {
      cipher.doFinal(sealed, at + NONCE, length - NONCE, clear, clearAt);
      return true;
    } catch (AEADBadTagException e) {
      // A provider may decrypt into the output before it has checked the tag.
      Arrays.fill(clear, clearAt, clearAt + length - NONCE - TAG, (byte) 0);
      return false;
    }
  }
}
