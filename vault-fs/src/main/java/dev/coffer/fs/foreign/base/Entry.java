package dev.coffer.fs.foreign.base;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file, directory or link as one format stores it. It caches nothing, and is thread-safe. Damage
 * fails with {@code EIO}, and an entry that is gone with {@code ENOENT}.
 */
public interface Entry {
  /** Returns the state with the clear size. Damaged content fails only when it is read. */
  Metadata metadata() throws FsException;

  void list(Listing into) throws FsException;

  Content open() throws FsException;

  byte[] linkTarget() throws FsException;

  /** Returns the extended attributes, named without Linux's {@code user.}. */
  default Map<String, byte[]> xattrs() throws FsException {
    return Map.of();
  }

  /** Takes the part that is damaged, such as "the header". */
  static FsException damage(String part) {
    return new FsException(Errno.EIO, "Damaged: " + part);
  }

  /** Takes what a cipher has returned, which is null for damage. */
  static <T> T intact(@Nullable T decrypted, String part) throws FsException {
    if (decrypted == null) {
      throw damage(part);
    }
    return decrypted;
  }
}
