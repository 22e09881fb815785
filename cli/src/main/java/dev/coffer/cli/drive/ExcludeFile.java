package dev.coffer.cli.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.cli.term.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a file of globs, laid out as for rsync's {@code --exclude-from}. */
final class ExcludeFile {
  private static final int MAX_BYTES = 1 << 20;

  private ExcludeFile() {}

  /** Takes {@code -} for standard input. */
  static List<String> read(Path file) throws IOException {
    List<String> globs = new ArrayList<>();
    for (String line : text(file).replaceFirst("^\uFEFF", "").lines().toList()) {
      if (line.startsWith("+ ") || line.equals("!")) {
        throw new UsageException(
            file + " has a rule that includes files or clears the list; only excludes are taken");
      } else if (!line.isBlank() && !line.startsWith("#") && !line.startsWith(";")) {
        if (!line.equals(line.strip())) {
          throw new UsageException(
              "'%s' in %s begins or ends with a space; remove it, or write it as [ ]"
                  .formatted(line, file));
        }
        globs.add(line.replaceFirst("^- ", ""));
      }
    }
    return globs;
  }

  private static String text(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    String text = new String(bytes, UTF_8);
    if (bytes.length > MAX_BYTES) {
      throw new UsageException(file + " is larger than 1 MiB; is it a list of globs?");
    } else if (text.indexOf(0xfffd) >= 0 || text.indexOf(0) >= 0) {
      throw new UsageException(file + " is not UTF-8; save it as that");
    }
    return text;
  }
}
