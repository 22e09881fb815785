package dev.coffer.crypto.foreign;

import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Decodes names that are written in 32 or 64 digits, with no padding. Those in 32 ignore case. */
public final class Alphabet {
  private final byte[] values = new byte[128];
  private final int bits;
  private final boolean isLowestBitFirst;

  private Alphabet(String digits, boolean isLowestBitFirst) {
    this.bits = Integer.numberOfTrailingZeros(digits.length());
    this.isLowestBitFirst = isLowestBitFirst;
    Arrays.fill(values, (byte) -1);
    for (int value = 0; value < digits.length(); value++) {
      char digit = digits.charAt(value);
      values[digit] = (byte) value;
      if (digits.length() == 32) {
        values[Character.toLowerCase(digit)] = (byte) value;
      }
    }
  }

  /** The order of RFC 4648. */
  public static Alphabet highestBitFirst(String digits) {
    return new Alphabet(digits, false);
  }

  public static Alphabet lowestBitFirst(String digits) {
    return new Alphabet(digits, true);
  }

  /** Decodes base64url with or without padding, or returns null. */
  public static byte @Nullable [] base64Url(String text) {
    try {
      return Base64.getUrlDecoder().decode(text);
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  /** Drops the bits that do not fill a byte. Returns null if a character is no digit. */
  public byte @Nullable [] decode(String text) {
    byte[] bytes = new byte[text.length() * bits / 8];
    int pending = 0;
    int pendingBits = 0;
    int length = 0;
    for (int i = 0; i < text.length(); i++) {
      char digit = text.charAt(i);
      int value = digit < values.length ? values[digit] : -1;
      if (value < 0) {
        return null;
      }
      pending = isLowestBitFirst ? pending | (value << pendingBits) : (pending << bits) | value;
      pendingBits += bits;
      if (pendingBits >= 8) {
        pendingBits -= 8;
        bytes[length++] = (byte) (isLowestBitFirst ? pending : pending >>> pendingBits);
        pending = isLowestBitFirst ? pending >>> 8 : pending;
      }
    }
    return bytes;
  }
}
