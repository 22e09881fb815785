package dev.coffer.cli.options;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.ForwardingDialog;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.cli.term.SecretText;
import dev.coffer.cli.term.UsageException;
import dev.coffer.fs.foreign.ForeignHints;
import dev.coffer.fs.foreign.RcloneConfigFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only the vaults of other tools need. */
public final class ForeignOptions {
  @Option(
      names = "--master-key-file",
      paramLabel = "FILE",
      description = "Open a vault of gocryptfs with the master key in FILE.")
  @Nullable Path masterKeyFile;

  @Option(
      names = "--rclone-remote",
      paramLabel = "NAME",
      description = "Open a folder of rclone with this crypt remote's settings from rclone.conf.")
  @Nullable String remote;

  public VaultAccess access(VaultOptions vault, boolean byRecoveryKey) {
    Path keyFile = vault.keyFile;
    if (keyFile == null && remote != null) {
      // A host has another working directory.
      keyFile = RcloneConfigFile.usualPlace(System.getenv());
    }
    return new VaultAccess(
        vault.folder, keyFile, byRecoveryKey, new ForeignHints(masterKeyFile != null, remote));
  }

  /**
   * Returns a dialog that gives the master key in the password's place, if there is one.
   *
   * @param hasSecret whether another option already says what opens the vault
   */
  Dialog around(Dialog dialog, boolean hasSecret) throws UsageException {
    Path file = masterKeyFile;
    if (file == null) {
      return dialog;
    } else if (hasSecret || remote != null) {
      throw new UsageException(
          "--master-key-file stands in a password's place; give only one way to open the vault");
    }
    return new ForwardingDialog(dialog) {
      @Override
      public char[] password(boolean isNew) throws IOException {
        if (isNew) {
          return super.password(true);
        }
        try (InputStream in = SecretText.open(file)) {
          return SecretText.all(in, file.toString());
        }
      }
    };
  }
}
