package dev.coffer.fs.foreign.securefs;

import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.securefs.SecurefsCipher;
import dev.coffer.crypto.foreign.securefs.SecurefsConfig;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A vault of securefs in the lite format. */
public final class SecurefsVault implements ForeignVault {
  private static final int MAX_KEY_FILE = 256 << 20;

  private final StoredPath folder;
  private final SecurefsConfig config;
  private final @Nullable StoredPath keyFile;

  /** Takes the file that securefs was given with {@code --keyfile}, or null. */
  public SecurefsVault(StoredPath folder, SecurefsConfig config, @Nullable StoredPath keyFile) {
    this.folder = folder;
    this.config = config;
    this.keyFile = keyFile;
  }

  @Override
  public ForeignSettings settings() {
    return config.describe();
  }

  @Override
  public Optional<String> wrongSecretMessage() {
    return Optional.ofNullable(keyFile)
        .map(unused -> "wrong password or key file; if the vault has no password, give one space");
  }

  @Override
  public ForeignVolume unlock(char[] password) throws IOException {
    byte[] key = keyFile == null ? null : keyFile.readIfSmall(MAX_KEY_FILE);
    if (keyFile != null && key == null) {
      throw ForeignTool.SECUREFS.unsupported("a key file of over 256 MiB");
    }
    try {
      SecurefsCipher cipher = config.unlock(password, key);
      return new ForeignVolume(folder, settings(), cipher, new SecurefsEntry(folder, cipher));
    } finally {
      if (key != null) {
        ForeignCipher.wipe(key);
      }
    }
  }
}
