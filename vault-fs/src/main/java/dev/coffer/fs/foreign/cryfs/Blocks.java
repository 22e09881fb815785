package dev.coffer.fs.foreign.cryfs;

import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.fs.store.FsException;
import java.nio.ByteBuffer;

/** The decrypted blocks of a vault. */
interface Blocks {
  /** Returns a little-endian buffer over an array of its own. A missing block is damage. */
  ByteBuffer read(BlockId id) throws FsException;
}
