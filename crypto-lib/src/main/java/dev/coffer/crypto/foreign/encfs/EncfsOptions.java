package dev.coffer.crypto.foreign.encfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignTool;
import java.util.Locale;

/**
 * How a vault of EncFS encrypts.
 *
 * @param algorithm the JDK's name of the block cipher
 * @param blockSize the bytes of a stored block, with its MAC and its random bytes
 * @param hasFileIvs whether each file starts with a seed of its own
 * @param chainsNames whether a name's encryption depends on the names above it
 * @param chainsFileIvs whether a file's seed is encrypted depending on the file's path
 */
public record EncfsOptions(
    String algorithm,
    int keyBytes,
    Names names,
    int blockSize,
    boolean hasFileIvs,
    boolean chainsNames,
    boolean chainsFileIvs,
    int macBytes,
    int randomBytes,
    boolean allowsHoles) {

  /** How names are encrypted and written. */
  public enum Names {
    BLOCK,
    BLOCK32,
    STREAM,
    NULL
  }

  static EncfsOptions of(ConfigFields fields) throws UnsupportedVaultException {
    if (fields.flag("plainData", false)) {
      throw ForeignTool.ENCFS.unsupported("unencrypted content (plainData)");
    }
    String algorithm = algorithmOf(fields);
    int keyBits = fields.number("keySize", 128, 256);
    if (keyBits % (algorithm.equals("AES") ? 64 : 32) != 0) {
      throw fields.invalid("keySize");
    }
    EncfsOptions options =
        new EncfsOptions(
            algorithm,
            keyBits / 8,
            namesOf(fields),
            fields.number("blockSize", 64, 1 << 16),
            requiredFlag(fields, "uniqueIV"),
            requiredFlag(fields, "chainedNameIV"),
            requiredFlag(fields, "externalIVChaining"),
            fields.number("blockMACBytes", 0, 8),
            fields.number("blockMACRandBytes", 0, 8),
            fields.flag("allowHoles", false));
    if (options.blockSize % options.cipherBlock() != 0) {
      throw fields.invalid("blockSize");
    }
    return options;
  }

  /** Nothing authenticates these settings, and a guess would decrypt to wrong bytes. */
  private static boolean requiredFlag(ConfigFields fields, String name)
      throws UnsupportedVaultException {
    if (fields.text(name).isEmpty()) {
      throw fields.invalid(name);
    }
    return fields.flag(name, false);
  }

  private static String algorithmOf(ConfigFields fields) throws UnsupportedVaultException {
    String name = fields.text("cipherAlg.name");
    String algorithm =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "ssl/aes" -> "AES";
          case "ssl/blowfish" -> "Blowfish";
          default -> throw ForeignTool.ENCFS.unsupported("the cipher " + ConfigFields.quote(name));
        };
    long version = fields.number("cipherAlg.major");
    if (version != 3) {
      throw ForeignTool.ENCFS.unsupported("version " + version + " of its cipher");
    }
    return algorithm;
  }

  private static Names namesOf(ConfigFields fields) throws UnsupportedVaultException {
    String name = fields.text("nameAlg.name");
    Names names =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "nameio/block" -> Names.BLOCK;
          case "nameio/block32" -> Names.BLOCK32;
          case "nameio/stream" -> Names.STREAM;
          case "nameio/null" -> Names.NULL;
          default -> throw ForeignTool.ENCFS.unsupported("the names " + ConfigFields.quote(name));
        };
    long version = fields.number("nameAlg.major");
    if (names != Names.NULL && version < (names == Names.STREAM ? 2 : 3)) {
      throw ForeignTool.ENCFS.unsupported("version " + version + " of " + name);
    }
    return names;
  }

  int cipherBlock() {
    return algorithm.equals("AES") ? 16 : 8;
  }

  /** A key is followed by one cipher block, from which the IVs are made. */
  int secretBytes() {
    return keyBytes + cipherBlock();
  }
}
