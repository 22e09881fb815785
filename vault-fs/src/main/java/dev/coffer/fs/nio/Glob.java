package dev.coffer.fs.nio;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Translates the glob syntax of {@link java.nio.file.FileSystem#getPathMatcher}. */
public final class Glob {
  private final String glob;
  private final StringBuilder regex = new StringBuilder();
  private int position;

  private Glob(String glob) {
    this.glob = glob;
  }

  public static Pattern compile(String glob) {
    // A name may hold a line break.
    return Pattern.compile(new Glob(glob).translate(), Pattern.DOTALL);
  }

  private String translate() {
    boolean inGroup = false;
    while (position < glob.length()) {
      if (skip('*')) {
        regex.append(skip('*') ? ".*" : "[^/]*");
      } else if (skip('?')) {
        regex.append("[^/]");
      } else if (skip('[')) {
        bracketExpression();
      } else if (skip('{')) {
        require(!inGroup, "Groups cannot be nested");
        inGroup = true;
        regex.append("(?:");
      } else if (inGroup && skip(',')) {
        regex.append('|');
      } else if (inGroup && skip('}')) {
        inGroup = false;
        regex.append(')');
      } else {
        skip('\\');
        literal(next("No character to escape"));
      }
    }
    require(!inGroup, "Missing }");
    return regex.toString();
  }

  private void bracketExpression() {
    regex.append(skip('!') ? "(?!/)[^" : "(?!/)[");
    require(!glob.startsWith("]", position), "Empty brackets");
    while (!skip(']')) {
      int low = next("Missing ]");
      require(low != '/', "Brackets cannot match /");
      literal(low);
      if (low != '-' && !glob.startsWith("-]", position) && skip('-')) {
        int high = next("Missing ]");
        require(high >= low, "Invalid range");
        regex.append('-');
        literal(high);
      }
    }
    regex.append(']');
  }

  private void literal(int codePoint) {
    regex.append("\\x{").append(Integer.toHexString(codePoint)).append('}');
  }

  private boolean skip(char expected) {
    boolean found = position < glob.length() && glob.charAt(position) == expected;
    if (found) {
      position++;
    }
    return found;
  }

  private int next(String problemAtEnd) {
    require(position < glob.length(), problemAtEnd);
    int codePoint = glob.codePointAt(position);
    position += Character.charCount(codePoint);
    return codePoint;
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new PatternSyntaxException(problem, glob, position - 1);
    }
  }
}
