package dev.coffer.crypto.foreign;

/**
 * The shape of a stored file: a header, and then blocks that are all full but the last.
 *
 * @param clear the clear bytes in a full block
 * @param overhead what each stored block has beyond its clear bytes
 */
public record BlockSizes(int header, int clear, int overhead) {
  /** Returns the size of a full stored block. */
  public int stored() {
    return clear + overhead;
  }

  public long clearSize(long storedSize) {
    long body = Math.max(0, storedSize - header);
    return body / stored() * clear + Math.max(0, body % stored() - overhead);
  }

  /** Tells whether a file of this size has its whole header, and no block without a clear byte. */
  public boolean allows(long storedSize) {
    long tail = (storedSize - header) % stored();
    return storedSize >= header && (tail == 0 || tail > overhead);
  }
}
