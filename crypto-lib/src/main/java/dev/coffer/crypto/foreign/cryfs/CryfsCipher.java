package dev.coffer.crypto.foreign.cryfs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.ForeignCipher;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decrypts the blocks of a CryFS vault. */
public final class CryfsCipher extends ForeignCipher {
  private static final byte[] HEADER = "cryfs;block;0\0\1\0".getBytes(US_ASCII);

  /** A format version, the block's id, and the writer's id and count of versions. */
  private static final int INNER_HEADER = 2 + BlockId.LENGTH + 4 + 8;

  private final byte[] key;
  private final CryfsAlgorithm algorithm;
  private final BlockId root;

  /** Takes ownership of the key. */
  public CryfsCipher(byte[] key, CryfsAlgorithm algorithm, BlockId root) {
    super(key);
    this.key = key;
    this.algorithm = algorithm;
    this.root = root;
  }

  /** Returns the block at which the top directory starts. */
  public BlockId root() {
    return root;
  }

  /**
   * Returns a block's content as a little-endian buffer over an array of its own. Returns null if
   * the block is damaged, or is not the one with this id.
   */
  public @Nullable ByteBuffer open(BlockId id, byte[] stored) {
    BoxCipher boxes = algorithm.with(key);
    int boxLength = stored.length - HEADER.length;
    if (boxLength < boxes.overhead() + INNER_HEADER
        || !Arrays.equals(stored, 0, HEADER.length, HEADER, 0, HEADER.length)) {
      return null;
    }
    byte[] clear = new byte[boxLength - boxes.overhead()];
    ByteBuffer in = ByteBuffer.wrap(clear).order(LITTLE_ENDIAN);
    boolean isIntact =
        boxes.open(new byte[0], stored, HEADER.length, boxLength, clear)
            && in.getShort() == 1
            && BlockId.read(in).equals(id);
    return isIntact ? in.position(INNER_HEADER).slice().order(LITTLE_ENDIAN) : null;
  }
}
