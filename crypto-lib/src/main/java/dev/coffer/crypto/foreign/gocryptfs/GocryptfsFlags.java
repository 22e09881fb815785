package dev.coffer.crypto.foreign.gocryptfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The feature flags of a vault that matter to a reader.
 *
 * @param usesHkdf whether each use has a key of its own, as from gocryptfs 1.3 on
 * @param hasDirectoryIvs whether each directory holds the tweak for its names
 */
public record GocryptfsFlags(
    Content content, boolean usesHkdf, boolean hasPlainNames, boolean hasDirectoryIvs) {

  /** The cipher for content, link targets and the values of attributes. */
  public enum Content {
    GCM("AES-256-GCM"),
    SIV("AES-SIV"),
    XCHACHA("XChaCha20-Poly1305");

    private final String title;

    Content(String title) {
      this.title = title;
    }
  }

  private static final Set<String> KNOWN =
      Set.of(
          "plaintextnames",
          "diriv",
          "emenames",
          "gcmiv128",
          "longnames",
          "longnamemax",
          "aessiv",
          "raw64",
          "hkdf",
          "fido2",
          "xchacha20poly1305");

  static GocryptfsFlags of(List<String> words) throws UnsupportedVaultException {
    Set<String> flags = new HashSet<>();
    for (String word : words) {
      String flag = word.toLowerCase(Locale.ROOT);
      if (!KNOWN.contains(flag)) {
        throw ForeignTool.GOCRYPTFS.unsupported("the feature " + ConfigFields.quote(word));
      }
      flags.add(flag);
    }
    Content content =
        flags.contains("xchacha20poly1305")
            ? Content.XCHACHA
            : flags.contains("aessiv") ? Content.SIV : Content.GCM;
    boolean usesHkdf = flags.contains("hkdf");
    boolean hasPlainNames = flags.contains("plaintextnames");
    if (content == Content.XCHACHA && (!usesHkdf || flags.contains("aessiv"))) {
      throw ForeignTool.GOCRYPTFS.unsupported("XChaCha20 with flags that contradict it");
    } else if (content != Content.XCHACHA && !flags.contains("gcmiv128")) {
      throw ForeignTool.GOCRYPTFS.unsupported("the short nonces of versions before 0.7");
    } else if (!hasPlainNames && !flags.contains("emenames")) {
      throw ForeignTool.GOCRYPTFS.unsupported("the names of versions before 0.6");
    }
    return new GocryptfsFlags(content, usesHkdf, hasPlainNames, flags.contains("diriv"));
  }

  /** Returns each way to encrypt content, for a vault that has lost its configuration. */
  public static List<GocryptfsFlags> candidates(boolean hasDirectoryIvs) {
    return List.of(
        new GocryptfsFlags(Content.GCM, true, false, hasDirectoryIvs),
        new GocryptfsFlags(Content.SIV, true, false, hasDirectoryIvs),
        new GocryptfsFlags(Content.XCHACHA, true, false, hasDirectoryIvs),
        new GocryptfsFlags(Content.GCM, false, false, hasDirectoryIvs),
        new GocryptfsFlags(Content.SIV, false, false, hasDirectoryIvs));
  }

  public GocryptfsFlags withPlainNames() {
    return new GocryptfsFlags(content, usesHkdf, true, false);
  }

  public ForeignSettings describe(String keyCost) {
    String names = hasPlainNames ? "not encrypted" : hasDirectoryIvs ? "EME" : "EME, deterministic";
    return new ForeignSettings(
        ForeignTool.GOCRYPTFS,
        content.title,
        names,
        keyCost,
        ForeignSettings.Detection.CHANGED_BLOCKS);
  }
}
