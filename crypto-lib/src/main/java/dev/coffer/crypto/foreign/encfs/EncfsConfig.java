package dev.coffer.crypto.foreign.encfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalLong;
import org.bouncycastle.util.Pack;

/** The content of {@code .encfs6.xml}. */
public final class EncfsConfig {
  public static final String FILE = ".encfs6.xml";

  private final EncfsOptions options;
  private final KeyDerivation derivation;
  private final byte[] salt;
  private final byte[] encryptedKey;

  public EncfsConfig(byte[] content) throws UnsupportedVaultException {
    ConfigFields fields = EncfsXml.parse(content);
    options = EncfsOptions.of(fields);
    if (fields.text("saltData", "").isEmpty()) {
      throw ForeignTool.ENCFS.unsupported("a password without salt, as before version 1.5");
    }
    salt = fields.base64("saltData");
    derivation = KeyDerivation.pbkdf2(ForeignTool.ENCFS, "SHA1", fields.number("kdfIterations"));
    encryptedKey = fields.base64("encodedKeyData");
    if (encryptedKey.length != Integer.BYTES + options.secretBytes()) {
      throw fields.invalid("encodedKeyData");
    }
  }

  public KeyDerivation derivation() {
    return derivation;
  }

  public ForeignSettings describe() {
    boolean hasMacs = options.macBytes() > 0;
    return new ForeignSettings(
        ForeignTool.ENCFS,
        options.algorithm() + "-" + 8 * options.keyBytes() + (hasMacs ? " with MACs" : ""),
        options.names() == EncfsOptions.Names.NULL
            ? "not encrypted"
            : options.names().name().toLowerCase(Locale.ROOT),
        derivation.toString(),
        hasMacs ? ForeignSettings.Detection.CHANGED_BLOCKS : ForeignSettings.Detection.NONE);
  }

  public EncfsCipher unlock(char[] password) throws WrongPasswordException {
    byte[] passwordKey = derivation.derive(password, salt, options.secretBytes());
    EncfsEngine engine = new EncfsEngine(options, passwordKey);
    ForeignCipher.wipe(passwordKey);
    int checksum = Pack.bigEndianToInt(encryptedKey, 0);
    byte[] secret = Arrays.copyOfRange(encryptedKey, Integer.BYTES, encryptedKey.length);
    engine.decryptStream(secret, secret.length, Integer.toUnsignedLong(checksum));
    if (EncfsEngine.fold32(engine.mac(secret, 0, secret.length, OptionalLong.empty()))
        != checksum) {
      throw new WrongPasswordException();
    }
    return new EncfsCipher(secret, options);
  }
}
