package dev.coffer.crypto.foreign.cryfs;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.bouncycastle.util.Pack;

/** The 16 bytes that name a block of CryFS. */
public record BlockId(long high, long low) {
  public static final int LENGTH = 16;

  /** Reads the next 16 bytes, whatever the buffer's byte order. */
  public static BlockId read(ByteBuffer in) {
    byte[] bytes = new byte[LENGTH];
    in.get(bytes);
    return new BlockId(Pack.bigEndianToLong(bytes, 0), Pack.bigEndianToLong(bytes, Long.BYTES));
  }

  /** Returns the upper-case digits from which the block's path is made. */
  public String hex() {
    HexFormat digits = HexFormat.of().withUpperCase();
    return digits.toHexDigits(high) + digits.toHexDigits(low);
  }
}
