package dev.coffer.fs.foreign.cryfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.cryfs.BlockId;
import dev.coffer.crypto.foreign.cryfs.CryfsCipher;
import dev.coffer.crypto.foreign.cryfs.CryfsConfig;
import dev.coffer.fs.foreign.base.Entry;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.Metadata;
import dev.coffer.fs.foreign.base.StoredPath;
import java.io.IOException;

/** A vault of CryFS 0.10 to 1.0. */
public final class CryfsVault implements ForeignVault {
  private final StoredPath folder;
  private final CryfsConfig config;

  public CryfsVault(StoredPath folder, byte[] config) throws UnsupportedVaultException {
    this.folder = folder;
    this.config = new CryfsConfig(config);
  }

  @Override
  public ForeignSettings settings() {
    return config.describe();
  }

  @Override
  public ForeignVolume unlock(char[] password) throws IOException {
    Metadata top = folder.stat();
    CryfsCipher cipher = config.unlock(password);
    BlockId root = cipher.root();
    Entry entry = new CryfsEntry(new BlockFolder(folder, cipher), root, root, null, top);
    return new ForeignVolume(folder, settings(), cipher, entry);
  }
}
