package dev.coffer.fs.foreign.base;

import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;

/** An entry of a format whose stored tree has the shape, modes and times of the clear one. */
public abstract class MirroredEntry implements Entry {
  protected final StoredPath stored;

  protected MirroredEntry(StoredPath stored) {
    this.stored = stored;
  }

  /** Returns the shape of this entry's stored file, which is not empty. */
  protected abstract BlockSizes sizes() throws FsException;

  @Override
  public Metadata metadata() throws FsException {
    Metadata stat = stored.stat();
    try {
      return switch (stat.type()) {
        case FILE -> stat.as(stat.type(), stat.size() == 0 ? 0 : sizes().clearSize(stat.size()));
        case LINK -> stat.as(stat.type(), linkTarget().length);
        default -> stat;
      };
    } catch (FsException e) {
      e.rethrowUnless(Errno.EIO, Errno.EACCES);
      return stat;
    }
  }
}
