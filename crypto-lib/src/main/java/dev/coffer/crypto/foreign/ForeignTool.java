package dev.coffer.crypto.foreign;

import dev.coffer.crypto.UnsupportedVaultException;

/** The other tools whose vaults Coffer reads. */
public enum ForeignTool {
  GOCRYPTFS("gocryptfs"),
  ENCFS("EncFS"),
  RCLONE("rclone"),
  CRYFS("CryFS"),
  SECUREFS("securefs");

  private final String title;

  ForeignTool(String title) {
    this.title = title;
  }

  /** Returns the tool's name as its makers spell it. */
  public String title() {
    return title;
  }

  /** Returns the refusal of a variant of this tool's format, such as "the cipher Camellia". */
  public UnsupportedVaultException unsupported(String variant) {
    return refusal("this vault of " + title + " uses " + variant, title);
  }

  /** Returns the refusal of a folder that only {@code program} can open. */
  public static UnsupportedVaultException refusal(String finding, String program) {
    return new UnsupportedVaultException(
        "%s, which Coffer cannot read; open it with %s, and copy its files into a new vault with 'coffer put'"
            .formatted(finding, program));
  }
}
