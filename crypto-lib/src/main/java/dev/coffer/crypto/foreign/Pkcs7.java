package dev.coffer.crypto.foreign;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The padding of PKCS#7. */
public final class Pkcs7 {
  private Pkcs7() {}

  /** Takes one or more whole blocks, and returns null if they do not end in valid padding. */
  public static byte @Nullable [] unpad(byte[] padded, int blockSize) {
    int count = padded[padded.length - 1];
    if (count < 1 || count > blockSize) {
      return null;
    }
    for (int i = padded.length - count; i < padded.length; i++) {
      if (padded[i] != count) {
        return null;
      }
    }
    return Arrays.copyOf(padded, padded.length - count);
  }
}
