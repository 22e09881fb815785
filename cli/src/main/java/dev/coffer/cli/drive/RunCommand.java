package dev.coffer.cli.drive;

import dev.coffer.app.base.Home;
import dev.coffer.app.host.BatchJob;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.options.Arguments;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.options.UnlockOptions;
import dev.coffer.cli.term.UsageException;
import dev.coffer.cli.term.UserPrograms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    customSynopsis = "coffer run [OPTIONS] VAULT [MOUNTPOINT] -- COMMAND...",
    description = {
      "Unlock a vault for as long as a command runs.",
      "The command finds the drive in COFFER_MOUNT, and gets the signals that Coffer is sent. Its exit status is Coffer's."
    },
    footer = {
      "coffer run vault --password-file secret -- sh -c 'ls \"$COFFER_MOUNT\"'",
      "coffer run vault data --shared -- python3 analyse.py data/input"
    })
public final class RunCommand implements Callable<Integer> {
  @Mixin final AccessOptions access = new AccessOptions();
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1..*",
      paramLabel = "[MOUNTPOINT] -- COMMAND",
      description = "A folder for the drive, and the program with its arguments.")
  List<String> rest = new ArrayList<>();

  @Mixin final UnlockOptions options = new UnlockOptions();
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    // picocli does not say which of the parameters came after the dashes.
    List<String> all = spec.commandLine().getParseResult().originalArgs();
    List<String> command =
        all.subList(all.contains("--") ? all.indexOf("--") + 1 : all.size(), all.size());
    int places = rest.size() - command.size();
    if (command.isEmpty() || places < 0 || places > 1) {
      throw new UsageException(
          "give the vault, then --, then the command; see 'coffer run --help'");
    }
    ProcessBuilder child = UserPrograms.of(command).inheritIO();
    child.environment().keySet().removeAll(access.password.secretVariables());
    UnlockRequest request =
        options.request(access.access(), places == 1 ? Arguments.path(rest.get(0)) : null);
    return new BatchJob(child, access.dialog()).run(Home.ofUser(), request);
  }
}
