package dev.coffer.fs.foreign;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.cryfs.CryfsConfig;
import dev.coffer.crypto.foreign.encfs.EncfsConfig;
import dev.coffer.crypto.foreign.gocryptfs.GocryptfsConfig;
import dev.coffer.crypto.foreign.rclone.RcloneCipher;
import dev.coffer.crypto.foreign.rclone.RcloneRemote;
import dev.coffer.crypto.foreign.securefs.SecurefsConfig;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.StoredPath;
import dev.coffer.fs.foreign.base.StoredSamples;
import dev.coffer.fs.foreign.cryfs.CryfsVault;
import dev.coffer.fs.foreign.encfs.EncfsVault;
import dev.coffer.fs.foreign.gocryptfs.GocryptfsVault;
import dev.coffer.fs.foreign.gocryptfs.MasterKeyVault;
import dev.coffer.fs.foreign.rclone.RcloneVault;
import dev.coffer.fs.foreign.securefs.SecurefsVault;
import dev.coffer.fs.keys.TopFiles;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognises another tool's vault. It only reads, and its work is bounded. */
public final class ForeignVaults {
  private static final int SAMPLES = 5;

  /** A configuration file, with the text by which it is told from the others. */
  private enum Format {
    GOCRYPTFS(GocryptfsConfig.FILE, "\"scryptobject\""),
    ENCFS(EncfsConfig.FILE, "<boost_serialization"),
    CRYFS(CryfsConfig.FILE, "cryfs.config;"),
    SECUREFS_PROTOBUF(SecurefsConfig.PROTOBUF_FILE, ""),
    SECUREFS_JSON(SecurefsConfig.JSON_FILE, "\"encrypted_key\"");

    private final String file;
    private final String mark;

    Format(String file, String mark) {
      this.file = file;
      this.mark = mark;
    }

    /** NULs are ignored, so that the format's own parser gets to refuse UTF-16 by name. */
    boolean fits(byte[] content) {
      return this == SECUREFS_PROTOBUF
          ? SecurefsConfig.isProtobuf(content)
          : new String(content, ISO_8859_1)
              .replace("\0", "")
              .toLowerCase(Locale.ROOT)
              .contains(mark);
    }

    ForeignVault read(StoredPath folder, byte[] config, @Nullable StoredPath securefsKey)
        throws UnsupportedVaultException {
      return switch (this) {
        case GOCRYPTFS -> new GocryptfsVault(folder, config);
        case ENCFS -> new EncfsVault(folder, config);
        case CRYFS -> new CryfsVault(folder, config);
        case SECUREFS_PROTOBUF ->
            new SecurefsVault(folder, SecurefsConfig.ofProtobuf(config), securefsKey);
        case SECUREFS_JSON -> new SecurefsVault(folder, SecurefsConfig.ofJson(config), securefsKey);
      };
    }
  }

  private ForeignVaults() {}

  /**
   * Returns nothing for a vault of Coffer's, and for a folder that no known tool has encrypted.
   *
   * @param keyFile the configuration if it is kept elsewhere, or the key file of a securefs vault
   * @throws UnsupportedVaultException if the folder is recognised, but cannot be read
   */
  public static Optional<ForeignVault> at(Path path, @Nullable Path keyFile, ForeignHints hints)
      throws IOException {
    if (!Files.isDirectory(path) || (hints.equals(ForeignHints.NONE) && isCoffers(path))) {
      return Optional.empty();
    }
    StoredPath folder = new StoredPath(path.toRealPath());
    String remote = hints.rcloneRemote();
    if (remote != null) {
      Path config = keyFile != null ? keyFile : RcloneConfigFile.usualPlace(System.getenv());
      return Optional.of(new RcloneVault(folder, RcloneConfigFile.read(config).remote(remote)));
    } else if (hints.byMasterKey()) {
      byte[] config =
          keyFile != null
              ? ConfigFiles.read(ConfigFiles.named(keyFile))
              : ConfigFiles.in(folder, GocryptfsConfig.FILE);
      return Optional.of(new MasterKeyVault(folder, config));
    }
    ForeignVault vault = byConfiguration(folder, keyFile);
    return Optional.ofNullable(vault != null ? vault : byContent(folder));
  }

  private static boolean isCoffers(Path folder) {
    return Files.exists(folder.resolve(TopFiles.CONFIG), NOFOLLOW_LINKS)
        || Files.exists(folder.resolve(TopFiles.KEY), NOFOLLOW_LINKS)
        || TopFiles.isStoreOfStack(folder);
  }

  private static @Nullable ForeignVault byConfiguration(StoredPath folder, @Nullable Path keyFile)
      throws IOException {
    if (keyFile != null && FileKinds.isFile(keyFile)) {
      byte[] named = ConfigFiles.readIfSmall(ConfigFiles.named(keyFile));
      for (Format format : Format.values()) {
        if (named != null && format.fits(named)) {
          return format.read(folder, named, null);
        }
      }
    }
    for (Format format : Format.values()) {
      byte[] config = ConfigFiles.in(folder, format.file);
      if (config != null) {
        StoredPath key = keyFile == null ? null : ConfigFiles.named(keyFile);
        ForeignVault vault = format.read(folder, config, key);
        if (key != null && !(vault instanceof SecurefsVault)) {
          throw new UnsupportedVaultException(
              "%s is no %s; name one, or leave --key-file out".formatted(keyFile, format.file));
        }
        return vault;
      }
    }
    return null;
  }

  private static @Nullable ForeignVault byContent(StoredPath folder) throws IOException {
    UnreadableFormats.refuseByName(folder);
    if (GocryptfsVault.isIn(folder)) {
      throw new UnsupportedVaultException(
          "this vault of gocryptfs has no gocryptfs.conf; name that file with --key-file, or give --master-key-file");
    }
    int header = RcloneCipher.SIZES.header();
    List<StoredPath> files = StoredSamples.find(folder, SAMPLES, header);
    List<byte[]> starts = StoredSamples.startsOf(files, header);
    UnreadableFormats.refuseBySamples(files, starts);
    boolean isMostlyRclones =
        2 * starts.stream().filter(RcloneCipher::isHeader).count() > starts.size();
    return isMostlyRclones ? new RcloneVault(folder, RcloneRemote.usual()) : null;
  }
}
