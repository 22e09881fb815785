package dev.coffer.crypto.foreign.rclone;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.BlockDecryptor;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.Eme;
import dev.coffer.crypto.foreign.ForeignCipher;
import java.security.MessageDigest;
import java.util.Arrays;
import org.bouncycastle.crypto.engines.XSalsa20Engine;
import org.bouncycastle.crypto.macs.Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.jspecify.annotations.Nullable;

/** Decrypts the files of a crypt remote. A method returns null for input that is damaged. */
public final class RcloneCipher extends ForeignCipher {
  public static final BlockSizes SIZES = new BlockSizes(32, 64 * 1024, BoxCipher.TAG);

  /** The content key, the name key and the tweak for names. */
  static final int SECRET = 80;

  private static final int KEY = 32;
  private static final byte[] MAGIC = "RCLONE\0\0".getBytes(US_ASCII);
  private static final Alphabet BASE32 =
      Alphabet.highestBitFirst("0123456789ABCDEFGHIJKLMNOPQRSTUV");

  private final byte[] secret;
  private final Eme names;
  private final byte[] tweak;
  private final boolean isBase64;

  RcloneCipher(byte[] secret, boolean isBase64) {
    super(secret);
    this.secret = secret;
    this.isBase64 = isBase64;
    names = new Eme(own(Arrays.copyOfRange(secret, KEY, 2 * KEY)));
    tweak = own(Arrays.copyOfRange(secret, 2 * KEY, SECRET));
  }

  /** Tells whether a file that starts with these bytes is one of rclone's. */
  public static boolean isHeader(byte[] start) {
    return start.length >= SIZES.header()
        && Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  public byte @Nullable [] name(String encoded) {
    return names.decryptPadded(
        tweak, isBase64 ? Alphabet.base64Url(encoded) : BASE32.decode(encoded));
  }

  /** Takes the first bytes of a stored file, at least its header. */
  public @Nullable BlockDecryptor content(byte[] header) {
    if (!isHeader(header)) {
      return null;
    }
    byte[] firstNonce = Arrays.copyOfRange(header, MAGIC.length, SIZES.header());
    return (index, stored, at, length, clear) ->
        openSecretBox(plus(firstNonce, index), stored, at, length, clear);
  }

  /** Adds to a little-endian number. */
  private static byte[] plus(byte[] nonce, long count) {
    byte[] sum = new byte[nonce.length];
    long carry = count;
    for (int i = 0; i < nonce.length; i++) {
      carry += nonce[i] & 0xff;
      sum[i] = (byte) carry;
      carry >>>= 8;
    }
    return sum;
  }

  /** NaCl's secretbox: the tag comes first, and its key is the start of the key stream. */
  private boolean openSecretBox(byte[] nonce, byte[] box, int at, int length, byte[] clear) {
    XSalsa20Engine stream = new XSalsa20Engine();
    stream.init(false, new ParametersWithIV(new KeyParameter(secret, 0, KEY), nonce));
    byte[] macKey = new byte[KEY];
    stream.processBytes(macKey, 0, KEY, macKey, 0);
    Poly1305 mac = new Poly1305();
    mac.init(new KeyParameter(macKey));
    int start = at + BoxCipher.TAG;
    mac.update(box, start, length - BoxCipher.TAG);
    byte[] tag = new byte[BoxCipher.TAG];
    mac.doFinal(tag, 0);
    if (!MessageDigest.isEqual(tag, Arrays.copyOfRange(box, at, start))) {
      return false;
    }
    stream.processBytes(box, start, length - BoxCipher.TAG, clear, 0);
    return true;
  }

  /** Tells whether the start of a stored file proves that these are its keys. */
  public boolean opens(byte[] start) {
    int length = Math.min(start.length - SIZES.header(), SIZES.stored());
    BlockDecryptor blocks = length > SIZES.overhead() ? content(start) : null;
    byte[] clear = new byte[SIZES.clear()];
    boolean opens = blocks != null && blocks.decrypt(0, start, SIZES.header(), length, clear);
    wipe(clear);
    return opens;
  }
}
