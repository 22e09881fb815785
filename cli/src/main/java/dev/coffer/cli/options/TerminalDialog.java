package dev.coffer.cli.options;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.keys.Keychain;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.Prompt;
import dev.coffer.cli.term.UsageException;
import dev.coffer.crypto.slot.SlotKind;
import dev.coffer.fs.slots.OpenedKey;
import dev.coffer.fs.slots.VerifiedSlot;
import dev.coffer.fs.system.FileKinds;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The command line's {@link Dialog}. It takes secrets from the sources that the options name, or
 * else asks on the terminal.
 */
public final class TerminalDialog implements Dialog {
  private final VaultOptions vault;
  private final PasswordOptions present;
  private final @Nullable RecoveryOptions recovery;
  private final PasswordSource newPassword;

  /** The password to save in the keychain once it is known to be right. */
  private char @Nullable [] toSave;

  /**
   * @param recovery null unless the vault is to be opened with its recovery key
   */
  public TerminalDialog(
      VaultOptions vault,
      PasswordOptions present,
      @Nullable RecoveryOptions recovery,
      PasswordSource newPassword)
      throws UsageException {
    for (PasswordSource source : List.of(present.source(), newPassword)) {
      if (source.count() > 1) {
        throw new UsageException("give only one of the " + source.flag() + "-* options");
      }
    }
    this.vault = vault;
    this.present = present;
    this.recovery = recovery;
    this.newPassword = newPassword;
  }

  @Override
  public char[] password(boolean isNew) throws IOException {
    if (!isNew && recovery != null) {
      return recovery.read(vault.folder);
    }
    PasswordSource source = isNew ? newPassword : present.source();
    if (present.keychain && !isNew && source.count() == 0) {
      char[] saved = keychain().load();
      if (saved != null) {
        return saved;
      } else if (!Prompt.isPossible()) {
        throw new UsageException(
            "the keychain has no password for "
                + vault.folder
                + "; add --password-file once to save it");
      }
    }
    char[] password = source.read(vault.folder, isNew);
    toSave = present.keychain ? password.clone() : null;
    return password;
  }

  @Override
  public boolean hasCredentialAtHand() {
    // With --keychain a right password is saved, which must wait for the checks.
    return !present.keychain
        && (present.variable != null || (present.file != null && FileKinds.isFile(present.file)));
  }

  private Keychain keychain() throws IOException {
    return new Keychain(Home.ofUser(), vault.access(false).realFolder());
  }

  @Override
  public void accepted() {
    char[] password = toSave;
    toSave = null;
    if (password != null) {
      try {
        keychain().save(password);
      } catch (IOException e) {
        warn("the password was not saved: " + AppException.describe(e));
      } finally {
        Arrays.fill(password, '\0');
      }
    }
  }

  @Override
  public void opened(OpenedKey key) {
    VerifiedSlot slot = key.slot();
    if (slot != null && slot.kind() == SlotKind.INVITATION) {
      Output.tellUser(
          "Welcome, "
              + slot.name()
              + ". 'coffer passwd' exchanges your invitation code for a password of your own.");
    }
  }

  @Override
  public void warn(String message) {
    Output.warn(message);
  }
}
