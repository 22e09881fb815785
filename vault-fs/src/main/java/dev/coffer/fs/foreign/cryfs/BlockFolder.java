package dev.coffer.fs.foreign.cryfs;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.crypto.foreign.cryfs.CryfsCipher;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;

/** The blocks in a vault's folder. The first three digits of an id name the block's subfolder. */
record BlockFolder(StoredPath folder, CryfsCipher cipher) implements Blocks {
  /** A block has 16 KiB by default. */
  private static final int MAX_BLOCK = 16 << 20;

  @Override
  public ByteBuffer read(BlockId id) throws FsException {
    String name = id.hex().substring(0, 3) + "/" + id.hex().substring(3);
    byte[] stored = folder.resolve(name).readIfSmall(MAX_BLOCK);
    if (stored == null) {
      throw Entry.damage("the block " + name + " is missing");
    }
    return Entry.intact(cipher.open(id, stored), "the block " + name);
  }
}
