package dev.coffer.app.keys;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.fs.foreign.base.ForeignVault;
import dev.coffer.fs.foreign.base.ForeignVolume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Another tool's vault, with the step that asks for its secret and opens it for reading. */
public record ForeignAccess(Path folder, ForeignVault vault) {
  public ForeignSettings settings() {
    return vault.settings();
  }

  /** Says whose vault this is, and how to get one that can be changed. */
  public String readOnlyAdvice() {
    return "%s is a vault of %s, which Coffer only reads; 'coffer convert %s NEW_VAULT' copies it into one that you can change"
        .formatted(folder, settings().tool().title(), folder);
  }

  /** The caller passes the volume's notices on. */
  public ForeignVolume unlock(Dialog dialog) throws IOException {
    char[] secret = vault.needsSecret() ? dialog.password(false) : new char[0];
    try {
      ForeignVolume volume = vault.unlock(secret);
      dialog.accepted();
      return volume;
    } catch (WrongPasswordException e) {
      Optional<String> message = vault.wrongSecretMessage();
      throw message.isEmpty()
          ? e
          : new AppException(AppException.Kind.WRONG_PASSWORD, message.get(), e);
    } catch (UnsupportedVaultException e) {
      throw new AppException(
          AppException.Kind.UNSUPPORTED_VAULT, folder + ": " + e.getMessage(), e);
    } finally {
      Arrays.fill(secret, '\0');
    }
  }
}
