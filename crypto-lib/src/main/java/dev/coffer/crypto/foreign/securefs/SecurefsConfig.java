package dev.coffer.crypto.foreign.securefs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import dev.coffer.crypto.internal.Primitives;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The content of {@code .securefs.json}, or of {@code .config.pb} from securefs 1.0 on. */
public final class SecurefsConfig {
  public static final String JSON_FILE = ".securefs.json";
  public static final String PROTOBUF_FILE = ".config.pb";

  private static final int KEY = SecurefsCipher.KEY;

  private final KeyDerivation derivation;
  private final byte[] salt;
  private final int ivLength;
  private final byte[] box;

  /** Null for the protobuf form, which has the options within its box. */
  private final @Nullable SecurefsOptions options;

  private SecurefsConfig(
      KeyDerivation derivation,
      byte[] salt,
      byte[] iv,
      byte[] ciphertext,
      byte[] tag,
      @Nullable SecurefsOptions options)
      throws UnsupportedVaultException {
    if (salt.length == 0 || iv.length == 0 || tag.length != BoxCipher.TAG) {
      throw ConfigFields.damaged(
          options == null ? PROTOBUF_FILE : JSON_FILE, "its salt, IV or tag is missing");
    }
    this.derivation = derivation;
    this.salt = salt;
    this.ivLength = iv.length;
    this.box =
        ByteBuffer.allocate(iv.length + ciphertext.length + tag.length)
            .put(iv)
            .put(ciphertext)
            .put(tag)
            .array();
    this.options = options;
  }

  public static SecurefsConfig ofJson(byte[] content) throws UnsupportedVaultException {
    ConfigFields fields = ConfigFields.ofJson(JSON_FILE, content);
    if (fields.number("version") != 4) {
      throw ForeignTool.SECUREFS.unsupported(
          "the full format (version " + fields.number("version") + ")");
    }
    return new SecurefsConfig(
        derivationOf(fields),
        fields.hex("salt"),
        fields.hex("encrypted_key.IV"),
        fields.hex("encrypted_key.key"),
        fields.hex("encrypted_key.MAC"),
        SecurefsOptions.of(
            fields.number("block_size"),
            fields.number("iv_size"),
            fields.has("max_padding") ? fields.number("max_padding") : 0,
            fields.flag("long_name_component", false) ? SecurefsOptions.USUAL_SUFFIX : ""));
  }

  private static KeyDerivation derivationOf(ConfigFields fields) throws UnsupportedVaultException {
    ForeignTool tool = ForeignTool.SECUREFS;
    long iterations = fields.number("iterations");
    String name = fields.word("pbkdf", "pkcs5-pbkdf2-hmac-sha256");
    return switch (name) {
      case "pkcs5-pbkdf2-hmac-sha256" -> KeyDerivation.pbkdf2(tool, "SHA256", iterations);
      case "scrypt" ->
          KeyDerivation.scrypt(
              tool, iterations, fields.number("scrypt_r"), fields.number("scrypt_p"));
      case "argon2id" ->
          KeyDerivation.argon2id(
              tool, iterations, fields.number("argon2_m_cost"), fields.number("argon2_p"));
      default -> throw tool.unsupported("the key derivation " + ConfigFields.quote(name));
    };
  }

  public static SecurefsConfig ofProtobuf(byte[] content) throws UnsupportedVaultException {
    ProtobufMessage outer = new ProtobufMessage(PROTOBUF_FILE, content);
    ProtobufMessage cost = outer.message(5);
    return new SecurefsConfig(
        KeyDerivation.argon2id(
            ForeignTool.SECUREFS, cost.number(1), cost.number(2), cost.number(3)),
        outer.bytes(1),
        outer.bytes(2),
        outer.bytes(4),
        outer.bytes(3),
        null);
  }

  /** Tells whether the content has the fields of the protobuf form, which has no magic number. */
  public static boolean isProtobuf(byte[] content) {
    try {
      ProtobufMessage outer = new ProtobufMessage(PROTOBUF_FILE, content);
      return outer.has(1) && outer.has(2) && outer.has(3) && outer.has(4) && outer.has(5);
    } catch (UnsupportedVaultException somethingElse) {
      return false;
    }
  }

  public KeyDerivation derivation() {
    return derivation;
  }

  public ForeignSettings describe() {
    return new ForeignSettings(
        ForeignTool.SECUREFS,
        "AES-128-GCM",
        "AES-SIV",
        derivation.toString(),
        ForeignSettings.Detection.CHANGED_BLOCKS);
  }

  /** Takes the content of the file that securefs was given with {@code --keyfile}, if any. */
  public SecurefsCipher unlock(char[] password, byte @Nullable [] keyFile)
      throws WrongPasswordException, UnsupportedVaultException {
    byte[] clear =
        open(derivation.derive(password, keyFile == null ? salt : hmac(salt, keyFile), KEY));
    if (clear == null && keyFile != null && options != null) {
      // Older versions mixed the key file in after the derivation.
      byte[] stretched = derivation.derive(password, salt, KEY);
      clear = open(hmac(stretched, keyFile));
      ForeignCipher.wipe(stretched);
    }
    if (clear == null) {
      throw new WrongPasswordException();
    }
    try {
      return options == null
          ? cipherOfProtobuf(clear)
          : cipherOf(JSON_FILE, clear.clone(), options);
    } finally {
      ForeignCipher.wipe(clear);
    }
  }

  private static byte[] hmac(byte[] key, byte[] message) {
    return Primitives.mac(Primitives.HMAC_SHA256, key).doFinal(message);
  }

  /** Wipes the key. */
  private byte @Nullable [] open(byte[] key) {
    BoxCipher gcm = BoxCipher.gcm(key, ivLength);
    ForeignCipher.wipe(key);
    return gcm.open((options == null ? "" : "version=4").getBytes(US_ASCII), box);
  }

  private static SecurefsCipher cipherOfProtobuf(byte[] clear) throws UnsupportedVaultException {
    ProtobufMessage inner = new ProtobufMessage(PROTOBUF_FILE, clear);
    ProtobufMessage lite = inner.message(2);
    try {
      if (inner.has(3)) {
        throw ForeignTool.SECUREFS.unsupported("the full format");
      }
      ProtobufMessage sizes = inner.message(1);
      String suffix = new String(lite.bytes(6), UTF_8);
      if (suffix.isEmpty() && lite.has(5)) {
        suffix = SecurefsOptions.USUAL_SUFFIX;
      }
      SecurefsOptions found =
          SecurefsOptions.of(sizes.number(1), sizes.number(2), sizes.number(3), suffix);
      ByteBuffer keys = ByteBuffer.allocate(lite.bytes(4).length == KEY ? 4 * KEY : 3 * KEY);
      for (int field = 1; keys.hasRemaining(); field++) {
        if (lite.bytes(field).length != KEY) {
          throw ConfigFields.damaged(PROTOBUF_FILE, "a key is missing");
        }
        keys.put(lite.bytes(field));
      }
      return cipherOf(PROTOBUF_FILE, keys.array(), found);
    } finally {
      inner.wipe();
      lite.wipe();
    }
  }

  private static SecurefsCipher cipherOf(String file, byte[] keys, SecurefsOptions options)
      throws UnsupportedVaultException {
    if (keys.length < (options.maxPadding() > 0 ? 4 : 3) * KEY) {
      throw ConfigFields.damaged(file, "a key is missing");
    }
    return new SecurefsCipher(keys, options);
  }
}
