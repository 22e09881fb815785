package dev.coffer.crypto.foreign.securefs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ForeignTool;

/**
 * How a vault of securefs encrypts.
 *
 * @param longNameSuffix what the stored form of a long name ends in; empty without long names
 */
public record SecurefsOptions(int blockSize, int ivSize, int maxPadding, String longNameSuffix) {
  static final String USUAL_SUFFIX = "...";
  private static final int MAX_SIZE = 1 << 20;
  private static final int MAX_IV = 64;

  static SecurefsOptions of(long blockSize, long ivSize, long maxPadding, String longNameSuffix)
      throws UnsupportedVaultException {
    if (blockSize < 1 || blockSize > MAX_SIZE) {
      throw ForeignTool.SECUREFS.unsupported("blocks of " + blockSize + " bytes");
    } else if (ivSize < 1 || ivSize > MAX_IV) {
      throw ForeignTool.SECUREFS.unsupported("IVs of " + ivSize + " bytes");
    } else if (maxPadding < 0 || maxPadding > MAX_SIZE) {
      throw ForeignTool.SECUREFS.unsupported("padding of up to " + maxPadding + " bytes");
    }
    return new SecurefsOptions((int) blockSize, (int) ivSize, (int) maxPadding, longNameSuffix);
  }

  public boolean hasLongNames() {
    return !longNameSuffix.isEmpty();
  }
}
