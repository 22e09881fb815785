package dev.coffer.crypto.foreign;

/** What another tool's vault shows without its password, in words for the user. */
public record ForeignSettings(
    ForeignTool tool, String cipher, String names, String keyCost, Detection detection) {

  /** Which damage to a file's content the format reveals. */
  public enum Detection {
    NONE,
    /** A changed block, but not a file that has lost whole blocks at its end. */
    CHANGED_BLOCKS,
    CHANGED_AND_MISSING_BLOCKS
  }

  /** Says which damage goes unnoticed. */
  public String undetectedDamage() {
    return switch (detection) {
      case NONE ->
          "this vault of %s cannot detect damage, so a damaged file reads as wrong bytes without an error"
              .formatted(tool.title());
      case CHANGED_BLOCKS ->
          tool.title() + " cannot detect a missing file, or one that has lost whole blocks";
      case CHANGED_AND_MISSING_BLOCKS ->
          "a block that was replaced by an older version of itself goes unnoticed";
    };
  }
}
