package dev.coffer.fuse.kernel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which openings of a file bypass the kernel's page cache. */
public final class PageCache {
  private static final int O_ACCMODE = 03;
  private static final int O_WRONLY = 01;
  private static final int O_APPEND = 02000;

  /** Set when {@code execve} opens a program. */
  private static final int FMODE_EXEC = 040;

  private static final Pattern RELEASE = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

  private final boolean isOff;
  private final boolean staysCoherent;
  private volatile boolean mapsDirectFiles;

  public PageCache(boolean isOff, String kernelRelease) {
    this.isOff = isOff;
    this.staysCoherent = dropsPagesAfterDirectWrite(kernelRelease);
  }

  /** Before Linux 6.19, a reader beside a direct writer could be left with stale pages. */
  private static boolean dropsPagesAfterDirectWrite(String kernelRelease) {
    Matcher release = RELEASE.matcher(kernelRelease);
    return release.lookingAt()
        && Integer.parseInt(release.group(1)) * 10_000 + Integer.parseInt(release.group(2))
            >= 6_0019;
  }

  /**
   * Takes the kernel's offer, from Linux 6.6 on, to map a file that is read past the cache. Returns
   * whether it is accepted: a mapping would put content into a cache that is meant to be off.
   */
  boolean acceptsMappings(boolean areOffered) {
    mapsDirectFiles = areOffered && !isOff;
    return mapsDirectFiles;
  }

  /** Tells whether a reader may bypass the cache without losing the means to map its file. */
  boolean mayBypassToRead(int openFlags) {
    return mapsDirectFiles && (openFlags & FMODE_EXEC) == 0;
  }

  /**
   * Returns whether a descriptor bypasses the cache. Writing a new file through the cache takes
   * half as long again, for pages that are seldom read. A write-only descriptor cannot be mapped,
   * so it loses nothing. A descriptor that appends needs the cache, because only there does the
   * kernel first update the file's size.
   *
   * @param startsEmpty whether the open creates or truncates the file
   */
  public boolean isBypassed(int openFlags, boolean startsEmpty) {
    return isOff
        || (staysCoherent && startsEmpty && (openFlags & (O_ACCMODE | O_APPEND)) == O_WRONLY);
  }
}
