package dev.coffer.crypto.internal;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Gives Bouncy Castle's CMAC the JDK's AES, which uses the processor's instructions. */
final class JdkAes implements BlockCipher {
  private static final int BLOCK = 16;

  private final Cipher aes = Primitives.cipher("AES/ECB/NoPadding");

  @Override
  public void init(boolean encrypting, CipherParameters key) {
    try {
      aes.init(
          encrypting ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
          Primitives.aesKey(((KeyParameter) key).getKey()));
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  @Override
  public int processBlock(byte[] in, int inAt, byte[] out, int outAt) {
    try {
      return aes.update(in, inAt, BLOCK, out, outAt);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }

  @Override
  public String getAlgorithmName() {
    return "AES";
  }

  @Override
  public int getBlockSize() {
    return BLOCK;
  }

  @Override
  public void reset() {
    // Single blocks leave no state behind.
  }
}
