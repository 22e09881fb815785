package dev.coffer.fs.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.subkey.Subkey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and authenticates the bytes of a journal, which docs/internals/format.md describes. An
 * <em>image</em> is the ciphertext that a record saves, such as a chunk before it is overwritten.
 *
 * <p>Coffer writes version 2, which names its vault in its first record. It still reads version 1,
 * which derives its key from the vault's location instead.
 */
public final class JournalFormat implements AutoCloseable {
  private static final byte[] MAGIC_1 = "coffer journal 1\n".getBytes(US_ASCII);
  private static final byte[] MAGIC = "coffer journal 2\n".getBytes(US_ASCII);
  private static final byte[] NONE = {};
  private static final int TAG = 32;
  private static final int LENGTHS = 2 * Integer.BYTES;

  /**
   * How much of an image a record's tag covers. The image is authenticated ciphertext, so covering
   * its nonce is enough.
   */
  private static final int IMAGE_PREFIX = 16;

  static final int HEADER_SIZE = MAGIC.length + TAG;

  private final @Nullable Subkey imageKey;
  private final Subkey macKey;
  private final Subkey version1MacKey;

  /**
   * What a journal holds.
   *
   * @param origin null in version 1, and in a journal that ends before it
   */
  public record Contents(@Nullable JournalOrigin origin, List<JournalRecord> records) {}

  /**
   * Derives the journal's keys.
   *
   * @param imageKey if not null, encrypts the images a second time, as a split vault needs
   */
  public JournalFormat(MasterKey key, String location, @Nullable Subkey imageKey) {
    this.imageKey = imageKey;
    macKey = Subkey.derive(key, MAGIC, NONE);
    version1MacKey = Subkey.derive(key, MAGIC_1, location.getBytes(UTF_8));
  }

  static boolean isVersion1(byte[] stored) {
    return Arrays.equals(MAGIC_1, Arrays.copyOf(stored, MAGIC_1.length));
  }

  public byte[] header(String id) {
    return header(id, /* isVersion1= */ false);
  }

  private byte[] header(String id, boolean isVersion1) {
    byte[] magic = isVersion1 ? MAGIC_1 : MAGIC;
    return ByteBuffer.allocate(HEADER_SIZE)
        .put(magic)
        .put(tag(isVersion1, id, 0, magic, NONE))
        .array();
  }

  /** Returns the record that follows the header. */
  public byte[] encode(String id, JournalOrigin origin) {
    return frame(id, HEADER_SIZE, List.of(origin.toBytes()), List.of(NONE), NONE).array();
  }

  /**
   * Returns the records as they are to be stored from {@code offset} on. They end at the position
   * of the result, whose array is {@code spare} if that is large enough.
   */
  public ByteBuffer encode(String id, long offset, List<JournalRecord> records, byte[] spare) {
    List<byte[]> descriptions = new ArrayList<>(records.size());
    List<byte[]> images = new ArrayList<>(records.size());
    for (JournalRecord record : records) {
      descriptions.add(record.description());
      images.add(encryptImage(record.image()));
    }
    return frame(id, offset, descriptions, images, spare);
  }

  private ByteBuffer frame(
      String id, long offset, List<byte[]> descriptions, List<byte[]> images, byte[] spare) {
    int size = 0;
    for (int i = 0; i < images.size(); i++) {
      size += LENGTHS + descriptions.get(i).length + TAG + images.get(i).length;
    }
    ByteBuffer out = ByteBuffer.wrap(size <= spare.length ? spare : new byte[size]);
    for (int i = 0; i < images.size(); i++) {
      byte[] description = descriptions.get(i);
      byte[] image = images.get(i);
      byte[] tag = tag(/* isVersion1= */ false, id, offset + out.position(), description, image);
      out.putInt(description.length).putInt(image.length).put(description).put(tag).put(image);
    }
    return out;
  }

  /**
   * Returns what comes before the first record that is cut or altered, or null if this is no
   * journal of a known version and this key.
   */
  public @Nullable Contents decode(String id, byte[] stored) throws IOException {
    boolean isVersion1 = isVersion1(stored);
    if (!MessageDigest.isEqual(header(id, isVersion1), Arrays.copyOf(stored, HEADER_SIZE))
        || stored.length < HEADER_SIZE) {
      return null;
    }
    JournalOrigin origin = null;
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
      if (!MessageDigest.isEqual(tag, tag(isVersion1, id, offset, description, image))) {
        break;
      } else if (offset == HEADER_SIZE && !isVersion1) {
        origin = JournalOrigin.parse(description);
      } else {
        records.add(JournalRecord.parse(description, decryptImage(image)));
      }
    }
    return new Contents(origin, records);
  }

  private byte[] encryptImage(byte[] image) {
    return imageKey == null || image.length == 0 ? image : imageKey.encrypt(image);
  }

  /**
   * Undoes {@link #encryptImage}. A torn image gives an empty array, which is never a valid chunk.
   */
  private byte[] decryptImage(byte[] image) {
    return imageKey == null ? image : requireNonNullElse(imageKey.decrypt(image), new byte[0]);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private byte[] tag(boolean isVersion1, String id, long offset, byte[] description, byte[] image) {
    byte[] position =
        ByteBuffer.allocate(Long.BYTES + LENGTHS)
            .putLong(offset)
            .putInt(description.length)
            .putInt(image.length)
            .array();
    byte[] imageStart = Arrays.copyOf(image, Math.min(IMAGE_PREFIX, image.length));
    Subkey key = isVersion1 ? version1MacKey : macKey;
    return key.mac(id.getBytes(US_ASCII), position, description, imageStart);
  }

  @Override
  public void close() {
    macKey.close();
    version1MacKey.close();
  }
}
