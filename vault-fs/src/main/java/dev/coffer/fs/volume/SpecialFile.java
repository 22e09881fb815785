package dev.coffer.fs.volume;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A named pipe or a socket. The vault format has neither, so it is stored as a link with a reserved
 * target. Only the drives of Linux and macOS show it as what it is; all else handles it as a link.
 *
 * @param mode the twelve permission bits that it was made with
 */
public record SpecialFile(boolean isSocket, int mode) {
  /** The extended attribute that holds a mode that was set later, as four octal digits. */
  public static final String MODE_ATTRIBUTE = "coffer.mode";

  private static final String PREFIX = "/.coffer-special-v1/";
  private static final Pattern TARGET =
      Pattern.compile(Pattern.quote(PREFIX) + "(fifo|sock)/([0-7]{4})");

  /** Only a link of this size need be read to tell whether it is special. */
  public static final int TARGET_LENGTH = PREFIX.length() + "fifo/0644".length();

  /** Returns null for the target of an ordinary link. */
  public static @Nullable SpecialFile parse(String target) {
    Matcher parts = TARGET.matcher(target);
    return parts.matches()
        ? new SpecialFile(parts.group(1).equals("sock"), Integer.parseInt(parts.group(2), 8))
        : null;
  }

  public String target() {
    return PREFIX + (isSocket ? "sock/" : "fifo/") + digitsOf(mode);
  }

  public static String digitsOf(int mode) {
    return Integer.toOctalString(010000 | (mode & 07777)).substring(1);
  }
}
