package dev.coffer.cli.vault;

import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.options.ConversionOptions;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.options.SuiteOptions;
import dev.coffer.fs.keys.VaultSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = {
      "Copy a vault into a new one with new keys and other settings, and verify the copy.",
      "It also takes the vaults of gocryptfs, EncFS, rclone crypt, CryFS and securefs.",
      "The old vault stays as it is. If the copy is cut short, the same command goes on with it."
    },
    footer = {
      "coffer convert vault new --cipher gcm",
      "coffer convert vault new --chunk-size 4k --password-file secret --new-password-file secret"
    })
public final class ConvertCommand implements Callable<Integer> {
  @Mixin final AccessOptions access = new AccessOptions();
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(index = "1", paramLabel = "NEW_VAULT", description = "A missing or empty folder.")
  Path newFolder;

  @Mixin final SuiteOptions suite = new SuiteOptions();
  @Mixin final ConversionOptions conversion = new ConversionOptions();

  @Override
  public Integer call() throws IOException {
    VaultSettings settings =
        suite.settings(conversion.newPassword.scryptCost, conversion.layers.plan(newFolder));
    return conversion.convert(
        access, newFolder, settings, /* leaver= */ null, suite::warnIfOnlyCofferOpensIt);
  }
}
