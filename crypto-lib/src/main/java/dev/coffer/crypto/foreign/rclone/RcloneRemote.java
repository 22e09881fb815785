package dev.coffer.crypto.foreign.rclone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import dev.coffer.crypto.internal.Primitives;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;

/** The settings of one crypt remote. */
public final class RcloneRemote {
  /** rclone hides the passwords in its configuration from a glance with this public key. */
  private static final String OBSCURING_KEY =
      "9c935b48730a554d6bfd7c63c886a92bd390198eb8128afbf4de162b8b95f638";

  private static final String USUAL_SALT = "a80df43a8fbd0308a7cab83e581f86b1";
  private static final int IV = 16;

  private final ConfigFields fields;
  private final KeyDerivation derivation = KeyDerivation.scrypt(ForeignTool.RCLONE, 16384, 8, 1);
  private final boolean encryptsNames;
  private final boolean encryptsDirectoryNames;
  private final String encoding;

  RcloneRemote(ConfigFields fields) throws UnsupportedVaultException {
    this.fields = fields;
    String mode = fields.word("filename_encryption", "standard");
    encoding = fields.word("filename_encoding", "base32");
    encryptsNames = mode.equals("standard");
    encryptsDirectoryNames = encryptsNames && fields.flag("directory_name_encryption", true);
    if (!encryptsNames && !mode.equals("off")) {
      throw ForeignTool.RCLONE.unsupported("filename_encryption " + ConfigFields.quote(mode));
    } else if (encryptsNames && !encoding.equals("base32") && !encoding.equals("base64")) {
      throw ForeignTool.RCLONE.unsupported("filename_encoding " + ConfigFields.quote(encoding));
    } else if (fields.flag("no_data_encryption", false)) {
      throw ForeignTool.RCLONE.unsupported("unencrypted content (no_data_encryption)");
    }
  }

  /** Returns rclone's defaults, with neither a password nor a second password. */
  public static RcloneRemote usual() throws UnsupportedVaultException {
    return new RcloneRemote(new ConfigFields(RcloneConfig.FILE));
  }

  public boolean hasPassword() {
    return !fields.text("password", "").isEmpty();
  }

  public boolean encryptsNames() {
    return encryptsNames;
  }

  public boolean encryptsDirectoryNames() {
    return encryptsDirectoryNames;
  }

  /** Returns what is appended to a file's name if names are not encrypted. */
  public String suffix() {
    String suffix = fields.text("suffix", ".bin");
    if (suffix.equalsIgnoreCase("none")) {
      return "";
    }
    return suffix.startsWith(".") ? suffix : "." + suffix;
  }

  public ForeignSettings describe() {
    String names = "EME in " + encoding + (encryptsDirectoryNames ? "" : ", for files only");
    return new ForeignSettings(
        ForeignTool.RCLONE,
        "XSalsa20-Poly1305",
        encryptsNames ? names : "not encrypted",
        derivation.toString(),
        ForeignSettings.Detection.CHANGED_BLOCKS);
  }

  /**
   * Derives the keys, which only a stored file can prove right.
   *
   * @param typed used only if the settings have no password
   */
  public RcloneCipher unlock(char[] typed) throws UnsupportedVaultException {
    byte[] salt =
        fields.text("password2", "").isEmpty()
            ? HexFormat.of().parseHex(USUAL_SALT)
            : reveal("password2");
    char[] password = hasPassword() ? savedPassword() : typed.clone();
    try {
      return new RcloneCipher(
          derivation.derive(password, salt, RcloneCipher.SECRET), encoding.equals("base64"));
    } finally {
      Arrays.fill(password, '\0');
      ForeignCipher.wipe(salt);
    }
  }

  private char[] savedPassword() throws UnsupportedVaultException {
    byte[] bytes = reveal("password");
    CharBuffer text = UTF_8.decode(ByteBuffer.wrap(bytes));
    char[] password = new char[text.remaining()];
    text.get(password).clear().put(new char[text.capacity()]);
    ForeignCipher.wipe(bytes);
    return password;
  }

  private byte[] reveal(String name) throws UnsupportedVaultException {
    byte[] obscured = Alphabet.base64Url(fields.text(name));
    if (obscured == null || obscured.length < IV) {
      throw new UnsupportedVaultException(
          "the %s in rclone.conf is not in rclone's obscured form; set it with 'rclone config'"
              .formatted(name));
    }
    try {
      Cipher ctr = Primitives.cipher(Primitives.AES_CTR);
      ctr.init(
          Cipher.DECRYPT_MODE,
          Primitives.aesKey(HexFormat.of().parseHex(OBSCURING_KEY)),
          new IvParameterSpec(obscured, 0, IV));
      return ctr.doFinal(obscured, IV, obscured.length - IV);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }
}
