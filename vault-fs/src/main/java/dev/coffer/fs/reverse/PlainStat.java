package dev.coffer.fs.reverse;

import java.time.Instant;

/**
 * The attributes of a plain entry. The access time is left out, since reading would change it.
 *
 * @param device tells file systems apart; 0 where the system has no such number
 * @param inode 0 where the system has no inode numbers
 * @param mode the twelve permission bits
 */
record PlainStat(
    PlainSource.Type type,
    long device,
    long inode,
    long size,
    int mode,
    int uid,
    int gid,
    Instant modified,
    Instant changed) {
  /**
   * The time of the files and folders that the vault format adds, whose content never changes. It
   * is not 1970, since FAT has no date before 1980.
   */
  private static final Instant FIXED_TIME = Instant.parse("2000-01-01T00:00:00Z");

  /** Returns the attributes of a file or folder that the vault format adds for this entry. */
  PlainStat withFixedTimes(int newMode) {
    return new PlainStat(type, device, 0, 0, newMode, uid, gid, FIXED_TIME, FIXED_TIME);
  }

  PlainStat withMode(int newMode) {
    return new PlainStat(type, device, inode, size, newMode, uid, gid, modified, changed);
  }

  PlainStat as(PlainSource.Type newType) {
    return new PlainStat(newType, device, inode, size, mode, uid, gid, modified, changed);
  }
}
