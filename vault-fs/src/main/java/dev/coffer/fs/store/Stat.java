package dev.coffer.fs.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a store knows of one of its files or folders.
 *
 * @param key identifies the stored object, where the storage can
 * @param inode 0 where the storage has no inode numbers
 * @param links 1 where the storage does not count them
 * @param mode the twelve permission bits
 * @param changed the same as {@code modified} where the storage has no ctime
 */
public record Stat(
    Type type,
    @Nullable Object key,
    long inode,
    long size,
    int links,
    int mode,
    int uid,
    int gid,
    Instant accessed,
    Instant modified,
    Instant changed,
    Instant created) {

  /** Links, devices and pipes are {@code OTHER}: a vault has none, and none is ever opened. */
  public enum Type {
    FILE,
    FOLDER,
    OTHER
  }

  public boolean isFile() {
    return type == Type.FILE;
  }

  public boolean isFolder() {
    return type == Type.FOLDER;
  }

  public Stat withSize(long other) {
    return new Stat(
        type, key, inode, other, links, mode, uid, gid, accessed, modified, changed, created);
  }

  public Stat withModified(Instant other) {
    return new Stat(
        type, key, inode, size, links, mode, uid, gid, accessed, other, changed, created);
  }

  /** Returns it as storage would give it that has no file keys and counts no links. */
  public Stat withoutIdentity() {
    return new Stat(
        type, null, inode, size, 1, mode, uid, gid, accessed, modified, changed, created);
  }
}
