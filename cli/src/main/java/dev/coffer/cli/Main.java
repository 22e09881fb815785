package dev.coffer.cli;

import dev.coffer.app.base.AppException;
import dev.coffer.cli.drive.UnlockCommand;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.SignalCleanup;
import dev.coffer.cli.term.UsageException;
import dev.coffer.fs.linux.FolderStores;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code coffer} command. Each subcommand is a class of its own. */
@Command(
    name = "coffer",
    description = "Keeps files in encrypted vaults, and shows a vault as an ordinary drive.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.Version.class,
    footer = {
      "coffer unlock --create ~/Dropbox/vault ~/private",
      "coffer lock ~/private",
      "coffer /srv/vault /mnt/data -o password-file=/etc/secret,allow_other",
      "coffer put --help"
    })
public final class Main implements Runnable {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show a stack trace with an error.")
  boolean verbose;

  Main() {}

  public static void main(String[] args) {
    FolderStores.allowSystemCalls();
    SignalCleanup.exit(execute(args));
  }

  static int execute(String... args) {
    Main main = new Main();
    try {
      if (MountSyntax.isUsedIn(args)) {
        CommandSpec unlock = CommandSpec.forAnnotatedObject(new UnlockCommand());
        return execute(MountSyntax.toUnlock(unlock, args));
      }
      return Commands.parser(main, args.length == 0 ? "" : args[0])
          .setParameterExceptionHandler((e, unused) -> reportUsageError(e))
          .setExecutionExceptionHandler((e, command, parsed) -> main.fail(e))
          .execute(args);
    } catch (UsageException | Error e) {
      return main.fail(e);
    }
  }

  @Override
  public void run() {
    Commands.all().usage(System.out);
  }

  private static int reportUsageError(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String cause =
        e instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && !command.subcommands().isEmpty()
            ? "Unknown command: '" + unmatched.getUnmatched().get(0) + "'"
            : e.getMessage();
    Output.error(cause + "; see '" + command.qualifiedName() + " --help'");
    return ExitCode.USAGE;
  }

  private int fail(Throwable failure) {
    SignalCleanup.blockDuringCleanup();
    if (failure instanceof Output.Closed closed && closed.isBrokenPipe()) {
      return ExitCode.BROKEN_PIPE;
    }
    AppException known =
        failure instanceof TypeConversionException
            ? new UsageException(String.valueOf(failure.getMessage()))
            : AppException.of(failure);
    Output.error(known.getMessage());
    if (verbose) {
      Output.trace(failure);
    }
    return ExitCode.of(known);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"coffer " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
