package dev.coffer.crypto.foreign.cryfs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.crypto.foreign.KeyDerivation;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code cryfs.config}. All but the key cost is encrypted twice: with AES-256-GCM,
 * and within that with the vault's own cipher.
 */
public final class CryfsConfig {
  public static final String FILE = "cryfs.config";

  private static final String MAGIC = "cryfs.config;";
  private static final int OUTER_KEY = 32;
  private static final int SCRYPT_NUMBERS = 16;

  private final KeyDerivation derivation;
  private final byte[] salt;
  private final byte[] outerBox;

  public CryfsConfig(byte[] content) throws UnsupportedVaultException {
    if (!isOne(content)) {
      throw ConfigFields.damaged(FILE, "it does not start as CryFS writes it");
    }
    try {
      ByteBuffer in = ByteBuffer.wrap(content).order(LITTLE_ENDIAN);
      String header = text(in);
      if (!header.equals(MAGIC + "1;scrypt")) {
        throw ForeignTool.CRYFS.unsupported("the configuration " + ConfigFields.quote(header));
      }
      long length = in.getLong();
      derivation = KeyDerivation.scrypt(ForeignTool.CRYFS, in.getLong(), in.getInt(), in.getInt());
      salt = take(in, length - SCRYPT_NUMBERS);
      outerBox = take(in, in.remaining());
    } catch (BufferUnderflowException e) {
      throw cutShort();
    }
  }

  public static boolean isOne(byte[] content) {
    return new String(content, ISO_8859_1).startsWith(MAGIC);
  }

  private static UnsupportedVaultException cutShort() {
    return ConfigFields.damaged(FILE, "it is cut short");
  }

  private static String text(ByteBuffer in) {
    StringBuilder text = new StringBuilder();
    for (byte next; (next = in.get()) != 0; ) {
      text.append((char) (next & 0xff));
    }
    return text.toString();
  }

  private static byte[] take(ByteBuffer in, long length) {
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return bytes;
  }

  /** Takes a length, that many bytes and filler. Wipes its argument. */
  private static byte[] unpad(byte[] padded) {
    ByteBuffer in = ByteBuffer.wrap(padded).order(LITTLE_ENDIAN);
    byte[] data = take(in, in.getInt());
    ForeignCipher.wipe(padded);
    return data;
  }

  public KeyDerivation derivation() {
    return derivation;
  }

  public ForeignSettings describe() {
    return new ForeignSettings(
        ForeignTool.CRYFS,
        "unknown without the password",
        "within encrypted blocks",
        derivation.toString(),
        ForeignSettings.Detection.CHANGED_AND_MISSING_BLOCKS);
  }

  public CryfsCipher unlock(char[] password)
      throws WrongPasswordException, UnsupportedVaultException {
    byte[] keys = derivation.derive(password, salt, 2 * OUTER_KEY);
    try {
      byte[] outer = open(CryfsAlgorithm.AES_256_GCM, keys, 0, outerBox);
      if (outer == null) {
        throw new WrongPasswordException();
      }
      return unlockInner(ByteBuffer.wrap(unpad(outer)), keys);
    } catch (BufferUnderflowException e) {
      throw cutShort();
    } finally {
      ForeignCipher.wipe(keys);
    }
  }

  private static CryfsCipher unlockInner(ByteBuffer in, byte[] keys)
      throws UnsupportedVaultException {
    String header = text(in);
    if (!header.equals("cryfs.config.inner;0")) {
      throw ForeignTool.CRYFS.unsupported("the configuration " + ConfigFields.quote(header));
    }
    byte[] inner = open(CryfsAlgorithm.named(text(in)), keys, OUTER_KEY, take(in, in.remaining()));
    if (inner == null) {
      throw ConfigFields.damaged(FILE, "the password opens only its outer layer");
    }
    byte[] json = unpad(inner);
    ConfigFields fields = ConfigFields.ofJson(FILE, json);
    ForeignCipher.wipe(json);
    String version = fields.text("cryfs.version", "0.8");
    if (!version.equals("0.10")) {
      throw ForeignTool.CRYFS.unsupported("format version " + ConfigFields.quote(version));
    }
    CryfsAlgorithm algorithm = CryfsAlgorithm.named(fields.text("cryfs.cipher"));
    byte[] key = fields.hex("cryfs.key");
    byte[] root = fields.hex("cryfs.rootblob");
    if (key.length != algorithm.keyBytes() || root.length != BlockId.LENGTH) {
      throw fields.invalid("the key or the root");
    }
    return new CryfsCipher(key, algorithm, BlockId.read(ByteBuffer.wrap(root)));
  }

  private static byte @Nullable [] open(CryfsAlgorithm algorithm, byte[] keys, int at, byte[] box) {
    byte[] key = Arrays.copyOfRange(keys, at, at + algorithm.keyBytes());
    try {
      return algorithm.with(key).open(new byte[0], box);
    } finally {
      ForeignCipher.wipe(key);
    }
  }
}
