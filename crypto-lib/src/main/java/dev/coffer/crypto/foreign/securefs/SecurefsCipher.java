package dev.coffer.crypto.foreign.securefs;

import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.BlockDecryptor;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.internal.AesSiv;
import dev.coffer.crypto.internal.Primitives;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;

/** Decrypts a vault in the lite format. A method returns null for input that is damaged. */
public final class SecurefsCipher extends ForeignCipher {
  /** The length of the id with which a stored file starts. */
  public static final int ID = 16;

  static final int KEY = 32;
  private static final Alphabet BASE32 =
      Alphabet.highestBitFirst("ABCDEFGHIJKMNPQRSTUVWXYZ23456789");

  private final SecurefsOptions options;
  private final AesSiv names;
  private final AesSiv xattrNames;
  private final byte[] contentKey;
  private final byte[] xattrKey;
  private final byte[] paddingKey;

  /** Takes ownership of the keys for names, content, attributes and, with padding, for that. */
  public SecurefsCipher(byte[] keys, SecurefsOptions options) {
    super(keys);
    this.options = options;
    names = BoxCipher.plainSiv(part(keys, 0));
    contentKey = part(keys, 1);
    xattrKey = part(keys, 2);
    paddingKey = part(keys, 3);
    xattrNames = BoxCipher.plainSiv(xattrKey);
  }

  private byte[] part(byte[] keys, int index) {
    return own(Arrays.copyOfRange(keys, index * KEY, (index + 1) * KEY));
  }

  public SecurefsOptions options() {
    return options;
  }

  public synchronized byte @Nullable [] name(String encoded) {
    byte[] sealed = BASE32.decode(encoded);
    return sealed == null ? null : names.decrypt(sealed);
  }

  public byte @Nullable [] linkTarget(String encoded) {
    if (encoded.equals(".")) {
      return new byte[] {'/'};
    }
    // With long names, the target is one name that slashes break into pieces.
    byte[] whole = options.hasLongNames() ? name(encoded.replace("/", "")) : null;
    if (whole != null) {
      return whole;
    }
    ByteArrayOutputStream target = new ByteArrayOutputStream();
    for (String part : encoded.split("/", -1)) {
      byte[] name = part.isEmpty() ? new byte[0] : name(part);
      if (name == null) {
        return null;
      }
      target.writeBytes(name);
      target.write('/');
    }
    return Arrays.copyOf(target.toByteArray(), target.size() - 1);
  }

  public synchronized byte @Nullable [] xattrName(String encoded) {
    byte[] sealed = Alphabet.base64Url(encoded);
    return sealed == null ? null : xattrNames.decrypt(sealed);
  }

  public byte @Nullable [] xattrValue(byte[] stored) {
    return BoxCipher.gcm(xattrKey, options.ivSize()).open(new byte[0], stored);
  }

  /**
   * Takes a stored file's id, which sets the length of its padding. Without padding, any will do.
   */
  public BlockSizes sizes(byte[] id) {
    int padding =
        options.maxPadding() == 0
            ? 0
            : new BigInteger(1, encryptId(paddingKey, id))
                .mod(BigInteger.valueOf(options.maxPadding() + 1L))
                .intValue();
    return new BlockSizes(ID + padding, options.blockSize(), options.ivSize() + BoxCipher.TAG);
  }

  /** Takes a stored file's id and padding. */
  public BlockDecryptor content(byte[] header) {
    byte[] fileKey = encryptId(contentKey, header);
    BoxCipher boxes = BoxCipher.gcm(fileKey, options.ivSize());
    wipe(fileKey);
    byte[] associated = new byte[Integer.BYTES + header.length - ID];
    System.arraycopy(header, ID, associated, Integer.BYTES, header.length - ID);
    return (index, stored, at, length, clear) -> {
      if (isZero(stored, at, length)) {
        Arrays.fill(clear, 0, length - boxes.overhead(), (byte) 0);
        return true;
      }
      Pack.intToLittleEndian((int) index, associated, 0);
      return boxes.open(associated, stored, at, length, clear);
    };
  }

  private static byte[] encryptId(byte[] key, byte[] header) {
    try {
      Cipher aes = Primitives.cipher("AES/ECB/NoPadding");
      aes.init(Cipher.ENCRYPT_MODE, Primitives.aesKey(key));
      return aes.doFinal(header, 0, ID);
    } catch (GeneralSecurityException e) {
      throw Primitives.broken(e);
    }
  }
}
