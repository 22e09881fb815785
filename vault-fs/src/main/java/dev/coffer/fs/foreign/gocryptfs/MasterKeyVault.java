package dev.coffer.fs.foreign.gocryptfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.Eme;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsCipher;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsConfig;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsFlags;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.foreign.base.StoredSamples;
import dev.coffer.fs.store.FsException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A gocryptfs vault that is opened with its master key. Only the stored files can show that the key
 * is right. Without a configuration, they also show how the vault encrypts.
 */
public final class MasterKeyVault implements ForeignVault {
  private static final int SAMPLES = 32;

  /** A header, and one byte with the shortest nonce and a tag. */
  private static final int SMALLEST_SAMPLE = 18 + 1 + 32;

  private static final int SAMPLE_BYTES = 8192;
  private static final String KEY_COST = "none, as the master key is given";

  private final StoredPath folder;
  private final @Nullable GocryptfsFlags configured;

  /** Takes null if the vault has no configuration. */
  public MasterKeyVault(StoredPath folder, byte @Nullable [] config)
      throws UnsupportedVaultException {
    this.folder = folder;
    configured = config == null ? null : new GocryptfsConfig(config).flags();
  }

  @Override
  public ForeignSettings settings() {
    String unknown = "unknown without the configuration";
    return configured != null
        ? configured.describe(KEY_COST)
        : new ForeignSettings(
            ForeignTool.GOCRYPTFS,
            unknown,
            unknown,
            KEY_COST,
            ForeignSettings.Detection.CHANGED_BLOCKS);
  }

  @Override
  public Optional<String> wrongSecretMessage() {
    return Optional.of(
        "the master key opens no file of this vault; check its 64 hex digits, and the folder");
  }

  @Override
  public ForeignVolume unlock(char[] secret) throws IOException {
    byte[] key = GocryptfsCipher.parseMasterKey(secret);
    if (key == null) {
      throw new WrongPasswordException();
    }
    try {
      GocryptfsFlags flags = flagsThatFit(key);
      GocryptfsCipher cipher = new GocryptfsCipher(key.clone(), flags);
      return new ForeignVolume(
          folder, flags.describe(KEY_COST), cipher, new GocryptfsEntry(folder, cipher, true));
    } finally {
      ForeignCipher.wipe(key);
    }
  }

  private GocryptfsFlags flagsThatFit(byte[] key) throws IOException {
    List<StoredPath> files = StoredSamples.find(folder, SAMPLES, SMALLEST_SAMPLE);
    List<byte[]> starts = StoredSamples.startsOf(files, SAMPLE_BYTES);
    List<GocryptfsFlags> candidates =
        configured != null
            ? List.of(configured)
            : GocryptfsFlags.candidates(GocryptfsVault.isIn(folder));
    for (GocryptfsFlags flags : candidates) {
      try (GocryptfsCipher cipher = new GocryptfsCipher(key.clone(), flags)) {
        if (starts.stream().anyMatch(cipher::opens)) {
          boolean hasPlainNames =
              configured == null && !flags.hasDirectoryIvs() && !decryptsAName(cipher, files);
          return hasPlainNames ? flags.withPlainNames() : flags;
        }
      }
    }
    throw new WrongPasswordException();
  }

  private static boolean decryptsAName(GocryptfsCipher cipher, List<StoredPath> files)
      throws FsException {
    for (StoredPath file : files) {
      if (GocryptfsEntry.clearName(cipher, file, new byte[Eme.BLOCK]) != null) {
        return true;
      }
    }
    return false;
  }
}
