package dev.coffer.cli.drive;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lock",
    aliases = "umount",
    description = "Write everything out and remove a vault's drive.",
    footer = {"coffer lock ~/private", "coffer lock --all --force"})
public final class LockCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "VAULT|MOUNTPOINT",
      description = "The vault's folder, a reverse view's plain folder, or the drive.")
  @Nullable Path place;

  @Option(names = "--all", description = "Lock every vault that you have unlocked.")
  boolean all;

  @Option(
      names = "--force",
      description = "Lock even if programs use the drive. They lose what they have not saved.")
  boolean force;

  @Option(names = "--json", description = "Print the vaults that were locked, as a JSON array.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    if (all == (place != null)) {
      throw new UsageException("name one vault or mount point, or else give --all");
    }
    UnlockedVaults vaults = new UnlockedVaults(Home.ofUser(), Output::warn);
    List<VaultStatus> locked = new ArrayList<>();
    List<AppException> failures = List.of();
    if (place != null) {
      locked.addAll(vaults.lock(place, force));
      Output.tellUser("Locked.");
    } else {
      failures = vaults.lockAll(force, locked::add);
    }
    if (json) {
      Output.json(Json.arrayOf(locked, VaultStatus::toJson));
    }
    failures.forEach(failure -> Output.error(failure.getMessage()));
    // The lowest code wins, so that a busy drive never hides data that was not stored.
    return failures.stream().mapToInt(ExitCode::of).min().orElse(ExitCode.DONE);
  }
}
