package dev.coffer.fs.reverse;

import dev.coffer.fs.nio.Glob;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * The globs of what a view leaves out. One without a slash matches a name at any depth, any other a
 * path from the top. One that ends in a slash matches only directories.
 */
public final class Excludes {
  /** Whether a folder on which another file system is mounted shows as empty. */
  final boolean skipsOtherFileSystems;

  private final List<Rule> rules;

  private record Rule(Pattern pattern, boolean onlyDirectories) {}

  /**
   * Takes the globs as a user typed them.
   *
   * @throws IllegalArgumentException with a line for the user, if a glob is malformed
   */
  public Excludes(List<String> globs) {
    this(globs, /* skipsOtherFileSystems= */ false);
  }

  public Excludes(List<String> globs, boolean skipsOtherFileSystems) {
    this.skipsOtherFileSystems = skipsOtherFileSystems;
    rules = globs.stream().map(Excludes::parse).toList();
  }

  private static Rule parse(String glob) {
    String text = PlainTree.composed(glob).replaceAll("/+", "/");
    boolean onlyDirectories = text.endsWith("/");
    text = onlyDirectories ? text.substring(0, text.length() - 1) : text;
    boolean atAnyDepth = !text.contains("/") || text.startsWith("**/");
    text = text.replaceFirst("^(\\*\\*|\\.)?/", "");
    if (Stream.of(text.split("/", -1)).anyMatch(name -> name.matches("\\.{0,2}"))) {
      throw new IllegalArgumentException(
          "'" + glob + "' can match nothing; give a name, or a path from the folder's top");
    }
    try {
      Pattern path = Glob.compile(text);
      return new Rule(
          atAnyDepth ? Pattern.compile("(?:.*/)?" + path.pattern(), path.flags()) : path,
          onlyDirectories);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "'%s' is not a glob (%s); put \\ before a character that stands for itself"
              .formatted(glob, e.getDescription()),
          e);
    }
  }

  boolean match(String path, boolean isDirectory) {
    for (Rule rule : rules) {
      if ((isDirectory || !rule.onlyDirectories)
          && rule.pattern.matcher(PlainTree.composed(path)).matches()) {
        return true;
      }
    }
    return false;
  }
}
