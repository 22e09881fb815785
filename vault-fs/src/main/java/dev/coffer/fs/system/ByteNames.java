package dev.coffer.fs.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Converts between Linux's names and link targets, which are any bytes, and a vault's, which are
 * Unicode.
 *
 * <p>UTF-8 stands for itself. Any other byte {@code b} is stored as the private-use character
 * U+10FE00 + {@code b}, which is called an <em>escape</em> here. If a name holds such characters
 * itself, and would be taken for another, their bytes are escaped too. So every sequence of bytes
 * has its own text, and every text can be reached by its own bytes.
 */
public final class ByteNames {
  private static final int ESCAPE_BASE = 0x10FE00;
  private static final char ESCAPE_LEAD = Character.highSurrogate(ESCAPE_BASE);

  private ByteNames() {}

  public static String toText(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    boolean isPlain = text.indexOf(0xfffd) < 0 && text.indexOf(ESCAPE_LEAD) < 0;
    return isPlain || Arrays.equals(toBytes(text), bytes) ? text : escaped(bytes);
  }

  public static byte[] toBytes(String text) {
    if (text.indexOf(ESCAPE_LEAD) < 0 || text.codePoints().noneMatch(ByteNames::isEscape)) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream unescaped = new ByteArrayOutputStream();
    text.codePoints()
        .forEach(
            c ->
                unescaped.writeBytes(
                    isEscape(c) ? new byte[] {(byte) c} : Character.toString(c).getBytes(UTF_8)));
    byte[] bytes = unescaped.toByteArray();
    // Escapes that spell valid UTF-8 were not made here, and stand for themselves.
    return toText(bytes).equals(text) ? bytes : text.getBytes(UTF_8);
  }

  private static boolean isEscape(int codePoint) {
    return codePoint >= ESCAPE_BASE + 0x80 && codePoint <= ESCAPE_BASE + 0xff;
  }

  private static String escaped(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer valid = CharBuffer.allocate(bytes.length);
    StringBuilder text = new StringBuilder();
    while (in.hasRemaining()) {
      decoder.reset().decode(in, valid.clear(), true);
      for (int c : valid.flip().codePoints().toArray()) {
        if (isEscape(c)) {
          for (byte part : Character.toString(c).getBytes(UTF_8)) {
            appendEscape(text, part);
          }
        } else {
          text.appendCodePoint(c);
        }
      }
      if (in.hasRemaining()) {
        appendEscape(text, in.get());
      }
    }
    return text.toString();
  }

  private static void appendEscape(StringBuilder text, byte value) {
    text.appendCodePoint(ESCAPE_BASE + Byte.toUnsignedInt(value));
  }

  /** Returns the text of a path. Only a path's URI gives Java's callers its bytes. */
  public static String textOf(Path path) {
    String text = path.toString();
    if (!hasByteNames(path.getFileSystem())
        || (text.indexOf(0xfffd) < 0 && text.indexOf(ESCAPE_LEAD) < 0)) {
      return text;
    }
    String encoded = Path.of("/").resolve(path).toUri().getRawPath().replaceFirst("/$", "");
    String bytes = URLDecoder.decode(encoded.replace("+", "%2B"), ISO_8859_1);
    return toText(bytes.substring(path.isAbsolute() ? 0 : 1).getBytes(ISO_8859_1));
  }

  /** Undoes {@link #textOf}. Where names are Unicode, the escapes stay. */
  public static Path pathOf(FileSystem system, String text) {
    byte[] bytes = toBytes(text);
    if (!hasByteNames(system) || Arrays.equals(bytes, text.getBytes(UTF_8))) {
      return system.getPath(text);
    }
    String encoded = HexFormat.of().withPrefix("%").formatHex(bytes).replace("%2f", "/");
    Path fromTop = Path.of(URI.create("file://" + ("/" + encoded).replaceAll("/+", "/")));
    return text.startsWith("/") ? fromTop : fromTop.subpath(0, fromTop.getNameCount());
  }

  private static boolean hasByteNames(FileSystem system) {
    return Os.LINUX.isCurrent() && system.equals(FileSystems.getDefault());
  }
}
