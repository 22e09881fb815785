package dev.coffer.fs.foreign.gocryptfs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsCipher;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsConfig;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;

/** A gocryptfs vault that its password opens. */
public final class GocryptfsVault implements ForeignVault {
  private final StoredPath folder;
  private final GocryptfsConfig config;
  private final ForeignSettings settings;

  public GocryptfsVault(StoredPath folder, byte[] config) throws UnsupportedVaultException {
    this.folder = folder;
    this.config = new GocryptfsConfig(config);
    settings = this.config.flags().describe(this.config.derivation().toString());
  }

  /** Tells a vault even if its configuration is kept elsewhere, unless its names are unusual. */
  public static boolean isIn(StoredPath folder) {
    return FileKinds.isFile(folder.resolve(GocryptfsEntry.DIRECTORY_IV).path(), NOFOLLOW_LINKS);
  }

  @Override
  public ForeignSettings settings() {
    return settings;
  }

  @Override
  public ForeignVolume unlock(char[] password) throws IOException {
    GocryptfsCipher cipher = config.unlock(password);
    return new ForeignVolume(folder, settings, cipher, new GocryptfsEntry(folder, cipher, true));
  }
}
