package dev.coffer.fs.transfer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.fs.store.Modes;
import dev.coffer.fs.store.Times;
import dev.coffer.fs.system.ByteNames;
import dev.coffer.fs.system.FileKinds;
import dev.coffer.fs.volume.Creation;
import dev.coffer.fs.volume.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * An entry to copy.
 *
 * <p>Of its mode only the nine permission bits are kept. A vault does not authenticate modes, so
 * whoever can write to its folder could otherwise plant a set-user-id program.
 */
record CopySource(Path path, BasicFileAttributes attributes) {
  static CopySource at(Path path) throws IOException {
    Class<? extends BasicFileAttributes> type =
        hasModes(path) ? PosixFileAttributes.class : BasicFileAttributes.class;
    return new CopySource(path, Files.readAttributes(path, type, NOFOLLOW_LINKS));
  }

  private static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /**
   * Returns the creation attributes that keep other users out of a new copy until it gets its final
   * mode.
   */
  FileAttribute<?>[] privateAttributes(Path copy, String mode) {
    return attributes instanceof PosixFileAttributes && hasModes(copy)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  void applyAttributesTo(Path copy) throws IOException {
    Files.getFileAttributeView(copy, BasicFileAttributeView.class, NOFOLLOW_LINKS)
        .setTimes(attributes.lastModifiedTime(), attributes.lastAccessTime(), null);
    if (attributes instanceof PosixFileAttributes posix
        && !attributes.isSymbolicLink()
        && hasModes(copy)) {
      Files.setPosixFilePermissions(copy, posix.permissions());
    }
  }

  WholeFile asWholeFile(WholeFile.Content content) {
    Creation creation =
        attributes instanceof PosixFileAttributes posix
            ? Creation.withMode(Modes.of(posix.permissions()))
            : Creation.DEFAULT;
    Instant modified = attributes.lastModifiedTime().toInstant();
    return new WholeFile(
        content, creation, new Times(attributes.lastAccessTime().toInstant(), modified, null));
  }

  /** Lets the owner write. An earlier copy may have given it a read-only mode. */
  void makeWritable() throws IOException {
    if (attributes instanceof PosixFileAttributes posix) {
      Set<PosixFilePermission> mode = new HashSet<>(posix.permissions());
      if (mode.add(PosixFilePermission.OWNER_WRITE)) {
        Files.setPosixFilePermissions(path, mode);
      }
    }
  }

  /**
   * Tells whether two links have the same target, or two files the same size and mtime. Times are
   * compared in microseconds, which is all that Java sets.
   */
  boolean looksLike(CopySource other) throws IOException {
    if (attributes.isSymbolicLink() && other.attributes.isSymbolicLink()) {
      return linkTarget().equals(other.linkTarget());
    }
    return FileKinds.isFile(attributes)
        && FileKinds.isFile(other.attributes)
        && attributes.size() == other.attributes.size()
        && attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS)
            == other.attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS);
  }

  String linkTarget() throws IOException {
    return ByteNames.textOf(Files.readSymbolicLink(path));
  }
}
