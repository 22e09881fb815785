package dev.coffer.cli;

import dev.coffer.cli.drive.LockCommand;
import dev.coffer.cli.drive.ReverseCommand;
import dev.coffer.cli.drive.RunCommand;
import dev.coffer.cli.drive.StatusCommand;
import dev.coffer.cli.drive.UnlockCommand;
import dev.coffer.cli.files.CatCommand;
import dev.coffer.cli.files.FindCommand;
import dev.coffer.cli.files.GetCommand;
import dev.coffer.cli.files.LocateCommand;
import dev.coffer.cli.files.LsCommand;
import dev.coffer.cli.files.MkdirCommand;
import dev.coffer.cli.files.MvCommand;
import dev.coffer.cli.files.PutCommand;
import dev.coffer.cli.files.RmCommand;
import dev.coffer.cli.history.HistoryCommand;
import dev.coffer.cli.keys.DestroyCommand;
import dev.coffer.cli.keys.ForgetCommand;
import dev.coffer.cli.keys.KeyCommand;
import dev.coffer.cli.keys.PasswdCommand;
import dev.coffer.cli.keys.RecoverCommand;
import dev.coffer.cli.keys.RecoveryKeyCommand;
import dev.coffer.cli.options.Arguments;
import dev.coffer.cli.vault.CheckCommand;
import dev.coffer.cli.vault.ConvertCommand;
import dev.coffer.cli.vault.CreateCommand;
import dev.coffer.cli.vault.DoctorCommand;
import dev.coffer.cli.vault.InfoCommand;
import dev.coffer.cli.vault.RelocateCommand;
import dev.coffer.cli.vault.SpeedCommand;
import dev.coffer.cli.vault.UpgradeCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The list of commands. */
final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          GuiCommand.class,
          CreateCommand.class,
          UnlockCommand.class,
          LockCommand.class,
          StatusCommand.class,
          RunCommand.class,
          ReverseCommand.class,
          LsCommand.class,
          FindCommand.class,
          CatCommand.class,
          PutCommand.class,
          GetCommand.class,
          MkdirCommand.class,
          MvCommand.class,
          RmCommand.class,
          HistoryCommand.class,
          PasswdCommand.class,
          KeyCommand.class,
          RecoveryKeyCommand.class,
          RecoverCommand.class,
          RelocateCommand.class,
          ConvertCommand.class,
          UpgradeCommand.class,
          DestroyCommand.class,
          ForgetCommand.class,
          CheckCommand.class,
          InfoCommand.class,
          LocateCommand.class,
          SpeedCommand.class,
          DoctorCommand.class,
          CompletionCommand.class,
          ManCommand.class,
          HelpCommand.class);

  private Commands() {}

  static CommandLine all() {
    return parser(new Main(), "");
  }

  /**
   * Returns a parser with only the command that {@code first} names or, if it names none, with all.
   * Loading all commands delays the start.
   */
  static CommandLine parser(Main main, String first) {
    List<Class<?>> named = named(first);
    CommandLine parser = new CommandLine(main);
    (named.isEmpty() ? ALL : named).forEach(parser::addSubcommand);
    layOutHelp(parser);
    return parser
        // A vault's name may begin with @.
        .setExpandAtFiles(false)
        .registerConverter(Path.class, Arguments::path)
        .registerConverter(Duration.class, Arguments::time);
  }

  static boolean has(String name) {
    return !named(name).isEmpty();
  }

  private static List<Class<?>> named(String name) {
    for (Class<?> type : ALL) {
      Command command = type.getAnnotation(Command.class);
      if (command.name().equals(name) || List.of(command.aliases()).contains(name)) {
        return List.of(type);
      }
    }
    return List.of();
  }

  /** Returns each subcommand once, however many names it has. */
  static List<CommandLine> below(CommandLine command) {
    return command.getSubcommands().values().stream().distinct().toList();
  }

  /** Each command's footer holds its examples. */
  private static void layOutHelp(CommandLine command) {
    below(command).forEach(Commands::layOutHelp);
    CommandSpec spec = command.getCommandSpec();
    spec.usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(28)
        .footerHeading("%nExamples:%n")
        .footer(Stream.of(spec.usageMessage().footer()).map("  "::concat).toArray(String[]::new));
  }
}
