package dev.coffer.fuse.jnr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Makes the calls that macOS's NFS client causes, through libfuse, for an open file in /dir. */
final class FakeNfsClient {
  static final String ALIAS = "/dir/.nfs.20051025.3f9a";

  private static final String LIBFUSE_ALIAS = "/dir/.fuse_hidden0000000300000001";

  private final PathVolume tree;
  private final String path;
  private final long handle;
  private boolean isOpen = true;
  private boolean isHiddenByLibfuse;

  FakeNfsClient(PathVolume tree, String path) throws IOException {
    this.tree = tree;
    this.path = path;
    handle =
        tree.files.add(
            tree.find(path, at -> tree.volume.open(at.existing(), Volume.Access.READ)), false);
  }

  /** The first step of deleting the file, and of replacing it. */
  void moveAside() throws IOException {
    tree.renameOrHide(path, ALIAS);
    lookUpAlias();
  }

  String read() throws IOException {
    ByteBuffer text = ByteBuffer.allocate(9);
    tree.files.get(handle).read(0, text);
    return UTF_8.decode(text.flip()).toString();
  }

  void close() throws IOException {
    isOpen = false;
    tree.release(handle);
    if (isHiddenByLibfuse) {
      try {
        tree.unlink(LIBFUSE_ALIAS);
      } catch (IOException e) {
        // libfuse ignores the result.
      }
    }
  }

  void removeAlias() throws IOException {
    lookUpAlias();
    if (isOpen) {
      tree.renameOrHide(ALIAS, LIBFUSE_ALIAS);
      isHiddenByLibfuse = true;
    } else {
      tree.unlink(ALIAS);
    }
  }

  private void lookUpAlias() throws IOException {
    tree.find(ALIAS, at -> tree.volume.attributes(at.existing()));
  }
}
