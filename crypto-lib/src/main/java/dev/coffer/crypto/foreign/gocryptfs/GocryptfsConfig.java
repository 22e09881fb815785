package dev.coffer.crypto.foreign.gocryptfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import java.util.List;
import java.util.stream.Stream;

/** The content of {@code gocryptfs.conf}. */
public final class GocryptfsConfig {
  public static final String FILE = "gocryptfs.conf";

  private final ConfigFields fields;
  private final List<String> words;
  private final GocryptfsFlags flags;

  /** Reads only what a user with the master key needs. */
  public GocryptfsConfig(byte[] content) throws UnsupportedVaultException {
    fields = ConfigFields.ofJson(FILE, content);
    if (fields.number("Version") != 2) {
      throw ForeignTool.GOCRYPTFS.unsupported("format version " + fields.number("Version"));
    }
    words =
        Stream.of(fields.text("FeatureFlags", "").split(" ", -1))
            .filter(word -> !word.isEmpty())
            .toList();
    flags = GocryptfsFlags.of(words);
  }

  public GocryptfsFlags flags() {
    return flags;
  }

  /** Fails unless a password can open this configuration at a bearable cost. */
  public KeyDerivation derivation() throws UnsupportedVaultException {
    if (words.stream().anyMatch("FIDO2"::equalsIgnoreCase)) {
      throw new UnsupportedVaultException(
          "this vault of gocryptfs is locked with a FIDO2 security key, which Coffer cannot use for it; give its master key with --master-key-file");
    }
    return KeyDerivation.scrypt(
        ForeignTool.GOCRYPTFS,
        fields.number("ScryptObject.N"),
        fields.number("ScryptObject.R"),
        fields.number("ScryptObject.P"));
  }

  public GocryptfsCipher unlock(char[] password)
      throws WrongPasswordException, UnsupportedVaultException {
    int nonce = flags.usesHkdf() ? 16 : 12;
    byte[] box = fields.base64("EncryptedKey");
    if (box.length != nonce + GocryptfsCipher.KEY_LENGTH + BoxCipher.TAG) {
      throw fields.invalid("EncryptedKey");
    }
    int length = GocryptfsCipher.KEY_LENGTH;
    fields.number("ScryptObject.KeyLen", length, length);
    byte[] stretched = derivation().derive(password, fields.base64("ScryptObject.Salt"), length);
    byte[] key =
        flags.usesHkdf()
            ? GocryptfsCipher.derive(stretched, GocryptfsCipher.GCM_INFO, length)
            : stretched;
    byte[] masterKey = BoxCipher.gcm(key, nonce).open(new byte[Long.BYTES], box);
    ForeignCipher.wipe(stretched);
    ForeignCipher.wipe(key);
    if (masterKey == null) {
      throw new WrongPasswordException();
    }
    return new GocryptfsCipher(masterKey, flags);
  }
}
