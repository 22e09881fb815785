package dev.coffer.fs.transfer;

import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.system.Os;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;

/**
 * Reads and sets the extended attributes of files and folders on one kind of file system. Names are
 * those of the vault, so without Linux's {@code user.}. A file system that has no extended
 * attributes reads as having none, and fails a write with an {@code FsException} of {@code
 * ENOTSUP}.
 */
public interface XattrAccess {
  static XattrAccess of(Path path) {
    if (path.getFileSystem() instanceof CofferFileSystem) {
      return new VaultXattrs();
    }
    return Os.MAC.isCurrent() && path.getFileSystem().equals(FileSystems.getDefault())
        ? MacXattrs.ofThisSystem()
        : new ViewXattrs();
  }

  Map<String, byte[]> read(Path path) throws IOException;

  /** Sets these, and leaves the others that the path has. */
  void write(Path path, Map<String, byte[]> attributes) throws IOException;
}
