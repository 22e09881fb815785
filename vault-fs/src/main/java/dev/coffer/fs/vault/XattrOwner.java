package dev.coffer.fs.vault;

import dev.coffer.crypto.AuthenticationException;
import dev.coffer.crypto.FileCipher;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.Stat;
import dev.coffer.fs.store.Store;
import dev.coffer.fs.store.StoreFile;
import dev.coffer.fs.vault.SidecarFormat.Share;
import dev.coffer.fs.volume.Xattrs;
import java.nio.file.InvalidPathException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored file or content folder, as one that may have a share in a sidecar.
 *
 * <p>Cryptomator's copies and a sync client's have their original's header, and nothing short of a
 * search of the vault would find them. So each share says where its file was last seen. While a
 * file with that header lies there, the share is that file's alone. Otherwise another program has
 * moved it, and the share goes to whichever file has the header and no share of its own.
 *
 * @param sidecar the name of its sidecar, whether that exists or not
 */
record XattrOwner(String sidecar, String path, Stat stat) {
  /**
   * The share that an owner sees.
   *
   * @param isOwn if not, it may as well be another file's, and must stay as it is
   */
  record Match(Share share, boolean isOwn) {}

  /** Returns null for a file without a good header. The caller holds the node's lock. */
  static @Nullable XattrOwner of(Parts parts, SidecarFormat format, VaultNode node, boolean changes)
      throws FsException {
    String sidecar;
    if (node instanceof FileNode file) {
      byte[] header = file.incomplete ? null : headerOf(parts, file, changes);
      if (header == null) {
        return null;
      }
      sidecar = format.nameForFile(header);
    } else {
      sidecar = format.nameForDirectory(((DirectoryNode) node).directoryId);
    }
    return new XattrOwner(sidecar, node.attributePath(), node.snapshot.stat());
  }

  private static byte @Nullable [] headerOf(Parts parts, FileNode file, boolean changes)
      throws FsException {
    OpenFile open = file.openFile;
    if (open != null) {
      return open.content().header();
    }
    try {
      return headerAt(parts, file.attributePath(), false);
    } catch (FsException e) {
      if (!changes || e.errno() != Errno.EACCES) {
        throw e;
      }
      // A file that may only be written can be read through an opening for that.
      return headerAt(parts, file.attributePath(), true);
    }
  }

  /** Takes the path of a regular file, and returns null unless its header authenticates. */
  static byte @Nullable [] headerAt(Parts parts, String path, boolean writable) throws FsException {
    try (StoreFile file = parts.store().open(path, writable);
        FileCipher key = StoredContent.openHeader(parts.pipeline(), file)) {
      return key.header();
    } catch (AuthenticationException e) {
      return null;
    }
  }

  @Nullable Match match(Parts parts, SidecarFormat format, List<Share> shares) throws FsException {
    for (Share share : shares) {
      if (share.path().equals(path)) {
        return new Match(share, true);
      }
    }
    Match borrowed = null;
    for (Share share : shares) {
      Stat there = fileAt(parts.store(), share.path());
      if (there != null && there.key() != null && there.key().equals(stat.key())) {
        return new Match(share, true); // It is a hard link to this file.
      }
      boolean isLeft = there == null || !hasSameHeader(parts, format, share.path());
      if (isLeft && stat.inode() != 0 && stat.inode() == share.inode()) {
        return new Match(share, true);
      } else if (isLeft && borrowed == null) {
        borrowed = new Match(share, false);
      }
    }
    return borrowed;
  }

  private boolean hasSameHeader(Parts parts, SidecarFormat format, String other)
      throws FsException {
    try {
      byte[] header = headerAt(parts, other, false);
      return header != null && format.nameForFile(header).equals(sidecar);
    } catch (FsException e) {
      if (e.errno() != Errno.ENOENT && e.errno() != Errno.EACCES) {
        throw e;
      }
      return false;
    }
  }

  /** The path is another device's word, so it may lead nowhere on this one. */
  private static @Nullable Stat fileAt(Store store, String path) throws FsException {
    if (!path.matches("d[^:\\\\]*") || path.contains("/..")) {
      return null;
    }
    try {
      Stat stat = Stamps.statIfThere(store, path);
      return stat != null && stat.isFile() ? stat : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** Puts this owner's share first. One that still names its path was left by another file. */
  void put(List<Share> shares, Xattrs xattrs) {
    shares.replaceAll(
        old -> old.path().equals(path) ? new Share("", old.inode(), old.xattrs()) : old);
    shares.add(0, new Share(path, stat.inode(), xattrs));
  }
}
