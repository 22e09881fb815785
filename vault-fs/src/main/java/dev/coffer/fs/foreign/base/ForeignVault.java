package dev.coffer.fs.foreign.base;

import dev.coffer.crypto.foreign.ForeignSettings;
import java.io.IOException;
import java.util.Optional;

/** Another tool's vault, locked. Its configuration has been read, but not verified. */
public interface ForeignVault {
  ForeignSettings settings();

  /** Tells whether the user must give a password, or a master key in its place. */
  default boolean needsSecret() {
    return true;
  }

  /** Returns what to say about a wrong secret, if that may be more than a mistyped password. */
  default Optional<String> wrongSecretMessage() {
    return Optional.empty();
  }

  /** Opens the vault for reading. The caller wipes the secret, which is empty if none is needed. */
  ForeignVolume unlock(char[] secret) throws IOException;
}
