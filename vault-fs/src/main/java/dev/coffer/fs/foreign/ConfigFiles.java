package dev.coffer.fs.foreign;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.fs.foreign.base.Metadata;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the configuration files of other tools, within a limit. */
final class ConfigFiles {
  /** Real ones have a few kilobytes at most, but for an {@code rclone.conf} with many remotes. */
  private static final int MAX_SIZE = 1 << 20;

  private ConfigFiles() {}

  /** Reads a file of the vault's folder, or returns null if nothing has that name. */
  static byte @Nullable [] in(StoredPath folder, String name) throws IOException {
    StoredPath file = folder.resolve(name);
    if (!Files.exists(file.path(), NOFOLLOW_LINKS)) {
      return null;
    } else if (!file.is(Metadata.Type.FILE)) {
      throw new UnsupportedVaultException(
          name + " is not a regular file; put the file in its place, or name it with --key-file");
    }
    return read(file);
  }

  /** Returns a file that the user has named, and that may therefore lie behind a link. */
  static StoredPath named(Path file) throws IOException {
    if (Files.exists(file) && !FileKinds.isFile(file)) {
      throw new UnsupportedVaultException(file + " is not a regular file; name one");
    }
    return new StoredPath(file.toRealPath());
  }

  static byte[] read(StoredPath file) throws IOException {
    byte[] content = readIfSmall(file);
    if (content == null) {
      throw new UnsupportedVaultException(
          file.name() + " is too large to be real (over 1 MiB); restore it from a backup");
    }
    return content;
  }

  static byte @Nullable [] readIfSmall(StoredPath file) throws IOException {
    try {
      return file.readIfSmall(MAX_SIZE);
    } catch (FsException e) {
      throw new FileSystemException(file.path().toString(), null, e.getMessage());
    }
  }
}
