package dev.coffer.cli.vault;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.cli.options.LayerOptions;
import dev.coffer.cli.options.NewPasswordOptions;
import dev.coffer.cli.options.PasswordOptions;
import dev.coffer.cli.options.PasswordSource;
import dev.coffer.cli.options.SuiteOptions;
import dev.coffer.cli.options.TerminalDialog;
import dev.coffer.cli.options.VaultOptions;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.keys.VaultSettings;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "create",
    aliases = "init",
    description = "Make a vault in a missing or empty folder.",
    footer = {
      "coffer create ~/Dropbox/vault",
      "coffer create ~/vault --mirror /media/disk/vault",
      "coffer create vault --key-file ~/vault.key --password-file secret"
    })
public final class CreateCommand implements Callable<Integer> {
  @Mixin final VaultOptions vault = new VaultOptions();

  @Mixin final SuiteOptions suite = new SuiteOptions();
  @Mixin final LayerOptions layers = new LayerOptions();
  @Mixin final PasswordOptions password = new PasswordOptions();
  @Mixin final NewPasswordOptions newPassword = new NewPasswordOptions();

  @Option(
      names = "--history",
      description = "Keep what is deleted or replaced for 30 days; see 'coffer history'.")
  boolean keepsHistory;

  @Override
  public Integer call() throws IOException {
    boolean usesNewFlags = newPassword.source().count() > 0;
    if (usesNewFlags && password.source().count() > 0) {
      throw new UsageException("a new vault has one password; give it one way");
    }
    PasswordSource source = usesNewFlags ? newPassword.source() : password.source();
    VaultSettings settings = suite.settings(newPassword.scryptCost, layers.plan(vault.folder));
    Dialog dialog = new TerminalDialog(vault, password, null, source);
    vault.access(false).requireVacant(settings);
    suite.warnIfOnlyCofferOpensIt();
    LayerOptions.warnIfOnlyCofferOpensIt(settings);
    try (MasterKey key = vault.access(false).createAndOpen(settings, dialog)) {
      if (keepsHistory) {
        vault.access(false).switchHistoryOn(Home.ofUser(), key);
      }
    }
    Output.note(vault.recoveryOffer());
    if (!keepsHistory) {
      Output.note(
          "Deleting a file is final. To keep deleted files and earlier versions, run 'coffer history on "
              + vault.folder
              + (vault.keyFile == null ? "" : " --key-file " + vault.keyFile)
              + "'.");
    }
    return ExitCode.DONE;
  }
}
