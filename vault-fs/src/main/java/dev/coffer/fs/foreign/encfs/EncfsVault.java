package dev.coffer.fs.foreign.encfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.encfs.EncfsCipher;
import dev.coffer.crypto.foreign.encfs.EncfsConfig;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import java.io.IOException;

/** A vault of EncFS 1.x. */
public final class EncfsVault implements ForeignVault {
  private final StoredPath folder;
  private final EncfsConfig config;

  public EncfsVault(StoredPath folder, byte[] config) throws UnsupportedVaultException {
    this.folder = folder;
    this.config = new EncfsConfig(config);
  }

  @Override
  public ForeignSettings settings() {
    return config.describe();
  }

  @Override
  public ForeignVolume unlock(char[] password) throws IOException {
    EncfsCipher cipher = config.unlock(password);
    return new ForeignVolume(folder, settings(), cipher, new EncfsEntry(folder, cipher, 0, true));
  }
}
