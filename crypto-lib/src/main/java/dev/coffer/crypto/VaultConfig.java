package dev.coffer.crypto;

import com.google.gson.JsonObject;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * The content of {@code vault.cryptomator}: a vault's settings, signed with its keys.
 *
 * <p>It is read before the keys are at hand, so trust nothing in it until {@link #verify} returns.
 */
public final class VaultConfig {
  private static final String FILE = "vault.cryptomator";
  private static final int FORMAT = 8;
  private static final String KEY_FILE_SCHEME = "masterkeyfile:";

  /** Makes the cipher unknown to any program that would take a layer's files for a vault's. */
  private static final String LAYERED = "LAYERED_";

  private static final Pattern PLAIN_FILE_NAME = Pattern.compile("\\w[\\w.-]*");

  private final byte[] content;
  private final SignedToken token;
  private final CipherSuite suite;
  private final int shorteningThreshold;
  private final boolean isLayered;

  private VaultConfig(byte[] content) throws UnsupportedVaultException {
    this.content = content.clone();
    token = new SignedToken(FILE, content);
    requirePasswordVault(token.header.text("kid"));
    requireFormat(token.claims.integer("format"));
    String cipherCombo = token.claims.text("cipherCombo");
    isLayered = cipherCombo.startsWith(LAYERED);
    suite = CipherSuite.named(cipherCombo.substring(isLayered ? LAYERED.length() : 0));
    long threshold = token.claims.integer("shorteningThreshold");
    if (threshold < 0 || threshold > Integer.MAX_VALUE) {
      throw token.claims.invalid("shorteningThreshold");
    }
    shorteningThreshold = (int) threshold;
  }

  /**
   * Makes and signs the settings of a new vault, whose id follows from its key.
   *
   * @param shorteningThreshold the longest stored name, from 36 to 220; normally 220
   */
  public static VaultConfig create(MasterKey key, CipherSuite suite, int shorteningThreshold) {
    return create(key, "", suite, shorteningThreshold);
  }

  /** As {@link #create}, for a store that only Coffer's storage layers can read. */
  public static VaultConfig createLayered(
      MasterKey key, CipherSuite suite, int shorteningThreshold) {
    return create(key, LAYERED, suite, shorteningThreshold);
  }

  private static VaultConfig create(
      MasterKey key, String prefix, CipherSuite suite, int shorteningThreshold) {
    if (shorteningThreshold < 36 || shorteningThreshold > 220) {
      throw new IllegalArgumentException("the shortening threshold must be from 36 to 220");
    }
    JsonObject claims = new JsonObject();
    claims.addProperty("jti", KeyFile.vaultIdFor(key).toString());
    claims.addProperty("format", FORMAT);
    claims.addProperty("cipherCombo", prefix + suite.cipherCombo());
    claims.addProperty("shorteningThreshold", shorteningThreshold);
    try {
      return parse(SignedToken.sign(KEY_FILE_SCHEME + "masterkey.cryptomator", claims, key));
    } catch (UnsupportedVaultException e) {
      throw new AssertionError(e);
    }
  }

  /**
   * Reads the settings, without verifying them.
   *
   * @throws UnsupportedVaultException unless they describe a password vault of format 8 with a
   *     known cipher
   */
  public static VaultConfig parse(byte[] content) throws UnsupportedVaultException {
    return new VaultConfig(content);
  }

  private static void requirePasswordVault(String keyId) throws UnsupportedVaultException {
    if (keyId.startsWith("hub+")) {
      throw new UnsupportedVaultException(
          "this is a Cryptomator Hub vault, which no password opens; unlock it with Cryptomator");
    }
    if (!keyId.startsWith(KEY_FILE_SCHEME)) {
      throw new UnsupportedVaultException(
          "the vault's key comes from an unknown source (kid " + JsonMembers.quote(keyId) + ")");
    }
    if (!PLAIN_FILE_NAME.matcher(keyId.substring(KEY_FILE_SCHEME.length())).matches()) {
      throw new UnsupportedVaultException(
          FILE
              + " names a key file outside the vault's folder (kid "
              + JsonMembers.quote(keyId)
              + "); restore it from a backup");
    }
  }

  private static void requireFormat(long format) throws UnsupportedVaultException {
    if (format != FORMAT) {
      throw new UnsupportedVaultException(
          format < FORMAT
              ? "the vault has the older format " + format + "; only format 8 can be opened"
              : "the vault has the newer format " + format + "; look for a newer Coffer");
    }
  }

  /** Checks that {@code key} signed these settings, and that they have not expired. */
  public void verify(MasterKey key) throws UnsupportedVaultException {
    if (!token.isSignedBy(key)) {
      throw JsonMembers.damaged(FILE, "its signature does not match the vault's key");
    }
    if (token.claims.has("exp") && token.claims.integer("exp") <= Instant.now().getEpochSecond()) {
      throw new UnsupportedVaultException(FILE + " has expired; ask the vault's maker to renew it");
    }
  }

  /**
   * Tells, without a password, that a key file is another vault's. That shows only in settings that
   * Coffer wrote, whose id is a name-based UUID where other programs take a random one.
   */
  public boolean rulesOut(KeyFile keyFile) throws UnsupportedVaultException {
    String id = token.claims.has("jti") ? token.claims.text("jti") : "";
    return id.matches("\\p{XDigit}{8}-\\p{XDigit}{4}-3.*")
        && !id.equals(keyFile.vaultId().toString());
  }

  /** Returns the cipher suite for file content. */
  public CipherSuite suite() {
    return suite;
  }

  /** Tells whether the folder holds shares or padded files, and so is no vault by itself. */
  public boolean isLayered() {
    return isLayered;
  }

  /** Returns the length above which an encrypted name is stored in its shortened form. */
  public int shorteningThreshold() {
    return shorteningThreshold;
  }

  /** Returns the file's content. */
  public byte[] toBytes() {
    return content.clone();
  }
}
