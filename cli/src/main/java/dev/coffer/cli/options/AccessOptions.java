package dev.coffer.cli.options;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** The options that name a vault and give what opens it. */
public final class AccessOptions {
  @Mixin public final VaultOptions vault = new VaultOptions();
  @Mixin public final PasswordOptions password = new PasswordOptions();
  @Mixin public final SlotOptions slots = new SlotOptions();
  @Mixin public final RecoveryOptions recovery = new RecoveryOptions();

  /** No mixin here. A command that reads other tools' vaults makes it one of its own. */
  public final ForeignOptions foreign = new ForeignOptions();

  public VaultAccess access() {
    return foreign.access(vault, recovery.file != null);
  }

  public Dialog dialog() throws UsageException {
    return dialog(password.source());
  }

  public Dialog dialog(PasswordSource newPassword) throws UsageException {
    if (recovery.file != null && password.source().count() > 0) {
      throw new UsageException("give either a password or the recovery key, not both");
    }
    boolean hasSecret = recovery.file != null || password.source().count() > 0 || password.keychain;
    if (slots.count() + (hasSecret ? 1 : 0) > 1) {
      throw new UsageException(
          "--identity and --fido2 stand in a password's place; give only one way to open the vault");
    }
    Dialog dialog =
        new SlotDialog(
            new TerminalDialog(
                vault, password, recovery.file != null ? recovery : null, newPassword),
            slots);
    return foreign.around(dialog, hasSecret || slots.count() > 0);
  }

  /** Opens the vault read-only, even if it is another tool's. */
  public Volume openToReadFiles() throws IOException {
    return access().openToReadFiles(Home.ofUser(), dialog());
  }

  /**
   * Returns once history has what programs have just done on this computer's drives of the vault.
   */
  public void awaitHistoryOfDrives() throws IOException {
    new UnlockedVaults(Home.ofUser(), Output::warn).writeHistoryOf(access().realFolder());
  }

  public Volume open(boolean readOnly) throws IOException {
    return access().open(Home.ofUser(), dialog(), readOnly);
  }
}
