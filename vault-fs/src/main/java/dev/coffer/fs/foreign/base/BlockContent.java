package dev.coffer.fs.foreign.base;

import dev.coffer.crypto.foreign.BlockDecryptor;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The content of a stored file that is a header and a row of encrypted blocks. */
public final class BlockContent implements Content {
  /** Neighbouring blocks are read with one call, up to this many bytes. */
  private static final int RUN_BYTES = 256 * 1024;

  private final StoredFile file;
  private final BlockSizes sizes;
  private final BlockDecryptor decryptor;
  private final byte[] clear;
  private long clearIndex = -1;
  private int clearLength;
  private byte[] run = new byte[0];

  /** Returns null for a damaged header. */
  public interface HeaderReader {
    @Nullable BlockDecryptor read(byte[] header);
  }

  private BlockContent(StoredFile file, BlockSizes sizes, BlockDecryptor decryptor) {
    this.file = file;
    this.sizes = sizes;
    this.decryptor = decryptor;
    clear = new byte[(int) Math.min(sizes.clear(), size())];
  }

  /** A stored file without any bytes, not even a header, is an empty file. */
  public static Content open(StoredPath stored, BlockSizes sizes, HeaderReader headers)
      throws FsException {
    StoredFile file = stored.open();
    try {
      if (file.size() == 0) {
        return new BlockContent(file, sizes, (index, from, at, length, into) -> false);
      } else if (!sizes.allows(file.size())) {
        throw Entry.damage("it is cut short");
      }
      return new BlockContent(
          file, sizes, Entry.intact(headers.read(file.readStart(sizes.header())), "its header"));
    } catch (FsException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public long size() {
    return sizes.clearSize(file.size());
  }

  @Override
  public void read(long position, ByteBuffer into) throws FsException {
    long end = position + into.remaining();
    long runIndex = 0;
    int runBlocks = 0;
    for (long at = position; at < end; at = end - into.remaining()) {
      long index = at / sizes.clear();
      if (index != clearIndex) {
        if (index >= runIndex + runBlocks) {
          runIndex = index;
          runBlocks = readRun(index, (end - 1) / sizes.clear() + 1 - index);
        }
        decrypt(index, (int) (index - runIndex) * sizes.stored());
      }
      int offset = (int) (at % sizes.clear());
      into.put(clear, offset, Math.min(into.remaining(), clearLength - offset));
    }
  }

  private long offsetOf(long index) {
    return sizes.header() + index * sizes.stored();
  }

  /** Returns how many of the wanted blocks it has read. */
  private int readRun(long index, long wanted) throws FsException {
    int blocks = (int) Math.min(wanted, Math.max(1, RUN_BYTES / sizes.stored()));
    int length = (int) Math.min((long) blocks * sizes.stored(), file.size() - offsetOf(index));
    if (run.length < length) {
      run = new byte[length];
    }
    file.read(offsetOf(index), run, length);
    return blocks;
  }

  private void decrypt(long index, int at) throws FsException {
    int length = (int) Math.min(sizes.stored(), file.size() - offsetOf(index));
    clearIndex = -1;
    if (!decryptor.decrypt(index, run, at, length, clear)) {
      throw Entry.damage("the block at byte " + index * sizes.clear());
    }
    clearIndex = index;
    clearLength = length - sizes.overhead();
  }

  @Override
  public void close() {
    ForeignCipher.wipe(clear);
    file.close();
  }
}
