package dev.coffer.cli.drive;

import dev.coffer.app.base.Home;
import dev.coffer.app.base.RealPaths;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.options.HostOptions;
import dev.coffer.cli.options.UnlockOptions;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.stack.EmptyFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "unlock",
    aliases = "mount",
    description = "Show a vault as a drive, and print where it is.",
    footer = {
      "coffer unlock --create ~/Dropbox/vault ~/private",
      "coffer unlock vault --keychain --idle 15m",
      "coffer unlock vault --frontend webdav --json --password-file secret"
    })
public final class UnlockCommand implements Callable<Integer> {
  @Mixin final AccessOptions access = new AccessOptions();
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "MOUNTPOINT",
      description = "A missing or empty folder for the drive. Without it, one is picked.")
  @Nullable Path mountPoint;

  @Option(
      names = "--if-locked",
      description = "Do not fail if the vault is already unlocked at MOUNTPOINT.")
  boolean ifLocked;

  @Mixin final HostOptions host = new HostOptions();

  @Mixin final UnlockOptions options = new UnlockOptions();

  @Override
  public Integer call() throws IOException {
    UnlockRequest request = options.request(access.access(), mountPoint);
    if (ifLocked) {
      for (VaultStatus status :
          new UnlockedVaults(Home.ofUser(), unused -> {}).listAt(request.vault().folder())) {
        if (!status.isReverse()
            && (mountPoint == null || RealPaths.of(mountPoint).equals(status.mountPoint()))) {
          host.announce(status, unused -> {});
          return ExitCode.DONE;
        }
      }
    }
    boolean isNew = request.create() && EmptyFolders.isVacant(request.vault().folder());
    host.start(
        request,
        access,
        status -> {
          if (isNew) {
            Output.tellUser(access.vault.recoveryOffer());
          }
        });
    return ExitCode.DONE;
  }
}
