package dev.coffer.crypto.foreign.gocryptfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.crypto.foreign.Alphabet;
import dev.coffer.crypto.foreign.BlockDecryptor;
import dev.coffer.crypto.foreign.BlockSizes;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.Eme;
import dev.coffer.crypto.foreign.ForeignCipher;
import dev.coffer.crypto.internal.Primitives;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.util.Pack;
import org.jspecify.annotations.Nullable;

/** Decrypts a gocryptfs vault. A method returns null for input that is damaged. */
public final class GocryptfsCipher extends ForeignCipher {
  static final int KEY_LENGTH = 32;
  static final String GCM_INFO = "AES-GCM file content encryption";
  private static final int HEADER = 18;
  private static final int BLOCK = 4096;
  private static final byte[] XATTR_TWEAK = "xattr_name_iv_xx".getBytes(US_ASCII);

  private final GocryptfsFlags flags;
  private final Eme names;
  private final byte[] contentKey;
  private final BlockSizes sizes;

  /** Takes ownership of the master key. */
  public GocryptfsCipher(byte[] masterKey, GocryptfsFlags flags) {
    super(masterKey);
    this.flags = flags;
    names =
        new Eme(
            flags.usesHkdf()
                ? own(derive(masterKey, "EME filename encryption", KEY_LENGTH))
                : masterKey);
    contentKey = own(contentKey(masterKey, flags));
    sizes = new BlockSizes(HEADER, BLOCK, newBoxCipher().overhead());
  }

  private static byte[] contentKey(byte[] masterKey, GocryptfsFlags flags) {
    return switch (flags.content()) {
      case GCM -> flags.usesHkdf() ? derive(masterKey, GCM_INFO, KEY_LENGTH) : masterKey;
      case SIV ->
          flags.usesHkdf()
              ? derive(masterKey, "AES-SIV file content encryption", 2 * KEY_LENGTH)
              : sha512(masterKey);
      case XCHACHA -> derive(masterKey, "XChaCha20-Poly1305 file content encryption", KEY_LENGTH);
    };
  }

  static byte[] derive(byte[] key, String info, int length) {
    return Primitives.hkdf(key.clone(), new byte[0], info.getBytes(US_ASCII), length);
  }

  private static byte[] sha512(byte[] key) {
    SHA512Digest digest = new SHA512Digest();
    byte[] hash = new byte[digest.getDigestSize()];
    digest.update(key, 0, key.length);
    digest.doFinal(hash, 0);
    return hash;
  }

  /** Reads a master key as gocryptfs prints it: 64 hex digits, with any dashes and white space. */
  public static byte @Nullable [] parseMasterKey(char[] text) {
    byte[] key = new byte[KEY_LENGTH];
    int digits = 0;
    for (char c : text) {
      if (HexFormat.isHexDigit(c) && digits < 2 * KEY_LENGTH) {
        key[digits / 2] = (byte) ((key[digits / 2] << 4) | HexFormat.fromHexDigit(c));
        digits++;
      } else if (c != '-' && !Character.isWhitespace(c)) {
        digits = 0;
        break;
      }
    }
    if (digits < 2 * KEY_LENGTH) {
      wipe(key);
      return null;
    }
    return key;
  }

  private BoxCipher newBoxCipher() {
    return switch (flags.content()) {
      case GCM -> BoxCipher.gcm(contentKey, 16);
      case SIV -> BoxCipher.siv(contentKey);
      case XCHACHA -> BoxCipher.xChaCha20(contentKey);
    };
  }

  public GocryptfsFlags flags() {
    return flags;
  }

  public BlockSizes sizes() {
    return sizes;
  }

  public byte @Nullable [] name(String encoded, byte[] directoryIv) {
    return names.decryptPadded(directoryIv, Alphabet.base64Url(encoded));
  }

  public byte @Nullable [] linkTarget(String encoded) {
    byte[] box = Alphabet.base64Url(encoded);
    return box == null ? null : open(box);
  }

  public byte @Nullable [] xattrName(String encoded) {
    return name(encoded, XATTR_TWEAK);
  }

  public byte @Nullable [] xattrValue(byte[] stored) {
    byte[] value = stored.length == 0 ? stored : open(stored);
    // Old versions stored the value as text.
    return value != null ? value : linkTarget(new String(stored, ISO_8859_1));
  }

  private byte @Nullable [] open(byte[] box) {
    return newBoxCipher().open(new byte[Long.BYTES], box);
  }

  /** Takes the first bytes of a stored file, at least its header. */
  public @Nullable BlockDecryptor content(byte[] header) {
    if (header[0] != 0 || header[1] != 2) {
      return null;
    }
    BoxCipher boxes = newBoxCipher();
    byte[] associated = new byte[Long.BYTES + HEADER - 2];
    System.arraycopy(header, 2, associated, Long.BYTES, HEADER - 2);
    return (index, stored, at, length, clear) -> {
      if (isHole(stored, at, length)) {
        Arrays.fill(clear, 0, BLOCK, (byte) 0);
        return true;
      }
      Pack.longToBigEndian(index, associated, 0);
      return boxes.open(associated, stored, at, length, clear);
    };
  }

  private boolean isHole(byte[] stored, int at, int length) {
    return length == sizes.stored() && isZero(stored, at, length);
  }

  /** Tells whether the start of a stored file proves that these are its keys. */
  public boolean opens(byte[] start) {
    int length = Math.min(start.length - HEADER, sizes.stored());
    if (length <= sizes.overhead() || isHole(start, HEADER, length)) {
      return false;
    }
    BlockDecryptor blocks = content(start);
    byte[] clear = new byte[BLOCK];
    boolean opens = blocks != null && blocks.decrypt(0, start, HEADER, length, clear);
    wipe(clear);
    return opens;
  }
}
