package dev.coffer.fs.nio;

import dev.coffer.fs.volume.Name;
import dev.coffer.fs.volume.Node;
import dev.coffer.fs.volume.PathWalker;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;

/** Lets tests exchange two paths of a vault, for which {@code java.nio} has no call. */
public final class Exchanges {
  private Exchanges() {}

  public static void exchange(Path one, Path other) throws IOException {
    Volume volume = ((CofferFileSystem) one.getFileSystem()).volume();
    volume.exchange(parentOf(volume, one), nameOf(one), parentOf(volume, other), nameOf(other));
  }

  private static Node parentOf(Volume volume, Path path) throws IOException {
    return new PathWalker(volume).walk(path.toString(), false, PathWalker.Place::directory);
  }

  private static Name nameOf(Path path) throws IOException {
    return Name.of(path.getFileName().toString());
  }
}
