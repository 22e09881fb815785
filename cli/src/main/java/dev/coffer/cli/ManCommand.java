package dev.coffer.cli;

import dev.coffer.cli.term.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

/**
 * Writes manual pages in roff. picocli's own generator writes AsciiDoc, which man cannot show
 * without Ruby's tools.
 */
@Command(
    name = "man",
    description = "Write the manual pages into a folder.",
    footer = "coffer man ~/.local/share/man/man1")
final class ManCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "It is made if it is missing.")
  Path folder;

  @Override
  public Integer call() throws IOException {
    Files.createDirectories(folder);
    write(Commands.all());
    return ExitCode.DONE;
  }

  private void write(CommandLine command) throws IOException {
    CommandSpec spec = command.getCommandSpec();
    String name = spec.qualifiedName("-");
    String[] description = spec.usageMessage().description();
    List<String> page = new ArrayList<>();
    page.add(".TH " + name.toUpperCase(Locale.ROOT) + " 1");
    // Neither hyphenate nor stretch lines, which would garble flags.
    page.addAll(List.of(".nh", ".ad l"));
    page.addAll(List.of(".SH NAME", escaped(name + " - " + description[0])));
    page.addAll(List.of(".SH SYNOPSIS", escaped(command.getHelp().synopsis(0).strip())));
    page.addAll(
        List.of(".SH DESCRIPTION", escaped(String.join(" ", description)), ".SH ARGUMENTS"));
    for (CommandLine below : Commands.below(command)) {
      CommandSpec its = below.getCommandSpec();
      page.addAll(item(its.qualifiedName("-") + "(1)", its.usageMessage().description()[0]));
    }
    for (ArgSpec argument : spec.args()) {
      String label = argument.arity().max() == 0 ? "" : argument.paramLabel();
      String flags = argument instanceof OptionSpec option ? String.join(", ", option.names()) : "";
      page.addAll(item((flags + " " + label).strip(), String.join(" ", argument.description())));
    }
    for (String alias : spec.aliases()) {
      page.addAll(List.of(".SH OTHER NAME", escaped("coffer " + alias)));
    }
    page.addAll(List.of(".SH EXAMPLES", ".nf"));
    Stream.of(spec.usageMessage().footer())
        .map(String::strip)
        .map(ManCommand::escaped)
        .forEach(page::add);
    page.add(".fi");
    Files.write(folder.resolve(name + ".1"), page);
    for (CommandLine below : Commands.below(command)) {
      write(below);
    }
  }

  private static List<String> item(String term, String meaning) {
    return List.of(".TP", "\\fB" + escaped(term) + "\\fR", escaped(meaning));
  }

  /** The first two characters keep a leading dot from being taken for a roff command. */
  private static String escaped(String text) {
    return "\\&"
        + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace("~", "\\(ti");
  }
}
