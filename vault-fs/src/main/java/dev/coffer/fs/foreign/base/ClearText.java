package dev.coffer.fs.foreign.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.store.FsException;
import dev.coffer.fs.system.ByteNames;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns decrypted bytes into attributes' names and link targets. */
final class ClearText {
  /** Linux's limit. */
  private static final int MAX_TARGET = 4095;

  private ClearText() {}

  /** Returns null if the bytes are not UTF-8. */
  static @Nullable String decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
  }

  static String linkTarget(byte[] bytes) throws FsException {
    String target = ByteNames.toText(bytes);
    if (target.isEmpty() || target.indexOf('\0') >= 0 || bytes.length > MAX_TARGET) {
      throw Entry.damage("the link's target");
    }
    return target;
  }
}
