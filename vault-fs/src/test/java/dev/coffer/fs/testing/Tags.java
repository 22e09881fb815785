package dev.coffer.fs.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;

/** Extended attributes as texts. */
public final class Tags {
  private Tags() {}

  public static UserDefinedFileAttributeView view(Path path) {
    return Files.getFileAttributeView(path, UserDefinedFileAttributeView.class);
  }

  public static Path tag(Path path, String name, String value) throws IOException {
    view(path).write(name, UTF_8.encode(value));
    return path;
  }

  /** Returns each as {@code name=value}, in order. */
  public static List<String> tags(Path path) throws IOException {
    return Files.readAttributes(path, "user:*").entrySet().stream()
        .map(each -> each.getKey() + "=" + new String((byte[]) each.getValue(), UTF_8))
        .sorted()
        .toList();
  }
}
