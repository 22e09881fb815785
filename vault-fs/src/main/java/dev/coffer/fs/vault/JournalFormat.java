package dev.coffer.fs.vault;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.layers.Seal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a journal, which docs/format.md describes. Its key is derived from the vault's key
 * and location, since a copy of a vault has the same key and needs other repairs.
 */
final class JournalFormat implements AutoCloseable {
  private static final byte[] MAGIC = "coffer journal 1\n".getBytes(US_ASCII);
  private static final int TAG = 32;
  private static final int LENGTHS = 2 * Integer.BYTES;

  /** An image authenticates itself, so a tag covers only the nonce at its start. */
  private static final int IMAGE_PREFIX = 16;

  static final int HEADER_SIZE = MAGIC.length + TAG;

  private final @Nullable Seal veil;
  private @Nullable Mac mac;

  JournalFormat(MasterKey key, String location) {
    this(key, location, null);
  }

  /**
   * @param veil encrypts the images once more
   */
  JournalFormat(MasterKey key, String location, @Nullable Seal veil) {
    this.veil = veil;
    byte[] secret = key.toBytes();
    byte[] derived = new byte[TAG];
    try {
      HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
      hkdf.init(new HKDFParameters(secret, MAGIC, location.getBytes(UTF_8)));
      hkdf.generateBytes(derived, 0, derived.length);
      Mac keyed = Mac.getInstance("HmacSHA256");
      keyed.init(new SecretKeySpec(derived, "HmacSHA256"));
      mac = keyed;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java has HMAC-SHA256", e);
    } finally {
      Arrays.fill(secret, (byte) 0);
      Arrays.fill(derived, (byte) 0);
    }
  }

  byte[] header(String id) {
    return ByteBuffer.allocate(HEADER_SIZE).put(MAGIC).put(tag(id, 0, MAGIC, new byte[0])).array();
  }

  /** Returns the records as they are to be stored from {@code offset} on. */
  byte[] encode(String id, long offset, List<JournalRecord> records) {
    List<byte[]> descriptions = records.stream().map(JournalRecord::description).toList();
    List<byte[]> images = records.stream().map(record -> hide(record.image())).toList();
    int size = 0;
    for (int i = 0; i < records.size(); i++) {
      size += LENGTHS + descriptions.get(i).length + TAG + images.get(i).length;
    }
    ByteBuffer out = ByteBuffer.allocate(size);
    for (int i = 0; i < records.size(); i++) {
      byte[] description = descriptions.get(i);
      byte[] image = images.get(i);
      byte[] tag = tag(id, offset + out.position(), description, image);
      out.putInt(description.length).putInt(image.length).put(description).put(tag).put(image);
    }
    return out.array();
  }

  /**
   * Returns the records before the first that is cut or altered, or null if this is no journal of
   * this version, vault and location.
   */
  @Nullable List<JournalRecord> decode(String id, byte[] stored) throws IOException {
    if (!MessageDigest.isEqual(header(id), Arrays.copyOf(stored, HEADER_SIZE))
        || stored.length < HEADER_SIZE) {
      return null;
    }
    List<JournalRecord> records = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(stored).position(HEADER_SIZE);
    while (in.remaining() >= LENGTHS) {
      int offset = in.position();
      int described = in.getInt();
      int imaged = in.getInt();
      if (described < 0 || imaged < 0 || (long) described + TAG + imaged > in.remaining()) {
        break;
      }
      byte[] description = take(in, described);
      byte[] tag = take(in, TAG);
      byte[] image = take(in, imaged);
      if (!MessageDigest.isEqual(tag, tag(id, offset, description, image))) {
        break;
      }
      records.add(JournalRecord.parse(description, reveal(image)));
    }
    return records;
  }

  private byte[] hide(byte[] image) {
    return veil == null || image.length == 0 ? image : veil.seal(image);
  }

  /** A torn image comes out empty, which no chunk is. */
  private byte[] reveal(byte[] image) {
    return veil == null ? image : requireNonNullElse(veil.open(image), new byte[0]);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private synchronized byte[] tag(String id, long offset, byte[] description, byte[] image) {
    Mac keyed = requireNonNull(mac, "the vault is locked");
    keyed.update(id.getBytes(US_ASCII));
    keyed.update(
        ByteBuffer.allocate(Long.BYTES + LENGTHS)
            .putLong(offset)
            .putInt(description.length)
            .putInt(image.length)
            .array());
    keyed.update(description);
    keyed.update(image, 0, Math.min(IMAGE_PREFIX, image.length));
    return keyed.doFinal();
  }

  @Override
  public synchronized void close() {
    mac = null;
  }
}
