package dev.coffer.fs.volume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;

/** One validated path component, spelled as it was given. */
public final class Name {
  /** The limit for a new name, in bytes of UTF-8. */
  public static final int MAX_NEW_BYTES = 255;

  /** Other systems count 255 characters, so a stored name may be longer. This is FUSE's limit. */
  private static final int MAX_BYTES = 1024;

  private final String text;
  private final int bytes;

  private Name(String text, int bytes) {
    this.text = text;
    this.bytes = bytes;
  }

  public static Name of(String text) throws FsException {
    if (text.isEmpty()
        || text.equals(".")
        || text.equals("..")
        || text.indexOf('/') >= 0
        || text.indexOf('\0') >= 0) {
      throw new FsException(Errno.EINVAL, "Invalid file name");
    }
    byte[] encoded = text.getBytes(UTF_8);
    if (encoded.length > MAX_BYTES) {
      throw new FsException(Errno.ENAMETOOLONG);
    }
    // An unpaired surrogate would be stored as a question mark, and so as another name.
    if (!new String(encoded, UTF_8).equals(text)) {
      throw new FsException(Errno.EILSEQ);
    }
    return new Name(text, encoded.length);
  }

  public String text() {
    return text;
  }

  /** Returns the spelling in which a new name is stored: Unicode NFC. */
  public String composed() {
    return isAscii() ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** Returns the spellings under which this name may be stored, the given one first. */
  public List<String> spellings() {
    if (isAscii()) {
      return List.of(text);
    }
    return Stream.of(text, composed(), Normalizer.normalize(text, Normalizer.Form.NFD))
        .distinct()
        .toList();
  }

  public boolean isTooLongToCreate() {
    return bytes > MAX_NEW_BYTES
        && ByteNames.toBytes(text).length > MAX_NEW_BYTES
        && ByteNames.toBytes(composed()).length > MAX_NEW_BYTES;
  }

  private boolean isAscii() {
    return bytes == text.length();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Name name && text.equals(name.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Leaves the text out, so that a name cannot slip into a log. */
  @Override
  public String toString() {
    return "a name of " + bytes + " bytes";
  }
}
