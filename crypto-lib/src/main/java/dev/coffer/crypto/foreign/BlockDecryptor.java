package dev.coffer.crypto.foreign;

/** Decrypts the blocks of one stored file. Not thread-safe. */
public interface BlockDecryptor {
  /**
   * Writes a block's clear bytes to the start of {@code clear}, or returns false if it is damaged.
   * The stored block must be longer than its {@linkplain BlockSizes#overhead overhead}.
   */
  boolean decrypt(long index, byte[] stored, int at, int length, byte[] clear);
}
