package dev.coffer.fs.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives every spelling of a place the same path. */
public final class RealPath {
  /** Linux's own limit. */
  private static final int MAX_LINKS = 40;

  private RealPath() {}

  /** Like {@link Path#toRealPath}, but the path may end in a missing folder or a dead drive. */
  public static Path of(Path path) throws IOException {
    return resolve(path.toAbsolutePath(), MAX_LINKS);
  }

  private static Path resolve(Path path, int linksLeft) throws IOException {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      if (parent == null || linksLeft == 0) {
        throw e;
      }
      Path child = resolve(parent, linksLeft).resolve(path.getFileName()).normalize();
      return Files.isSymbolicLink(child)
          ? resolve(child.resolveSibling(Files.readSymbolicLink(child)), linksLeft - 1)
          : child;
    }
  }
}
