package dev.coffer.fs.foreign;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.fs.foreign.base.StoredPath;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** Recognises the encrypted folders that Coffer cannot read, to tell their owners what to do. */
final class UnreadableFormats {
  /** The two numbers at bytes 8 and 12 of an eCryptfs file differ by these bits. */
  private static final int ECRYPTFS_MARKER = 0x3c81b7f5;

  private UnreadableFormats() {}

  /** Refuses a folder by the names at its top. */
  static void refuseByName(StoredPath folder) throws UnsupportedVaultException {
    if (hasAny(folder, "vault.uvf")) {
      throw ForeignTool.refusal(
          "this vault has the Unified Vault Format (UVF)", "the program that made it");
    } else if (hasAny(folder, ".encfs5", ".encfs4", ".encfs3")) {
      throw ForeignTool.ENCFS.unsupported("the configuration of a version before 1.4");
    } else if (hasAny(folder, ".encfs7")) {
      throw ForeignTool.ENCFS.unsupported("the configuration of version 2");
    } else if (hasAny(folder, "FolderKey.bch")) {
      throw boxcryptor();
    } else if (hasAny(folder, "Access-Your-Private-Data.desktop", "wrapped-passphrase")) {
      throw ecryptfs();
    } else if (hasAny(folder, ".gocryptfs.reverse.conf")) {
      throw new UnsupportedVaultException(
          "this is the plain folder of gocryptfs's reverse mode; name a backup of its encrypted view, or copy it into a new vault with 'coffer put'");
    }
  }

  /** Refuses a folder by a few of its files, and their first bytes. */
  static void refuseBySamples(List<StoredPath> files, List<byte[]> starts)
      throws UnsupportedVaultException {
    if (files.stream().anyMatch(file -> file.name().startsWith("ECRYPTFS_FNEK_ENCRYPTED."))
        || starts.stream().anyMatch(UnreadableFormats::hasEcryptfsMarker)) {
      throw ecryptfs();
    } else if (starts.stream().anyMatch(start -> new String(start, US_ASCII).startsWith("bc01"))) {
      throw boxcryptor();
    }
  }

  private static boolean hasEcryptfsMarker(byte[] start) {
    ByteBuffer header = ByteBuffer.wrap(start);
    return start.length >= 16 && (header.getInt(8) ^ header.getInt(12)) == ECRYPTFS_MARKER;
  }

  private static boolean hasAny(StoredPath folder, String... names) {
    return Stream.of(names)
        .anyMatch(name -> Files.exists(folder.resolve(name).path(), NOFOLLOW_LINKS));
  }

  private static UnsupportedVaultException ecryptfs() {
    return ForeignTool.refusal("this folder belongs to eCryptfs", "ecryptfs-recover-private");
  }

  private static UnsupportedVaultException boxcryptor() {
    return ForeignTool.refusal("this folder belongs to Boxcryptor 2", "Boxcryptor");
  }
}
