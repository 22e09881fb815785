package dev.coffer.cli;

import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "help",
    description = "Describe a command, as --help does.",
    footer = {"coffer help unlock", "coffer help key add"})
final class HelpCommand implements Callable<Integer> {
  @Parameters(paramLabel = "COMMAND", description = "Without it, all commands are listed.")
  List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    CommandLine command = Commands.all();
    for (String word : words) {
      command = command.getSubcommands().get(word);
      if (command == null) {
        throw new UsageException("Unknown command: '" + word + "'; see 'coffer --help'");
      }
    }
    Output.text(command.getUsageMessage());
    return ExitCode.DONE;
  }
}
