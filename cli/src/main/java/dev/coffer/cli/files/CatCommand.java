package dev.coffer.cli.files;

import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.term.Output;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "cat",
    description = "Print files from a vault, without a drive.",
    footer = "coffer cat vault /notes/today.txt")
public final class CatCommand extends FileCommand {
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "The files in the vault.")
  List<String> paths;

  @Override
  void run(FileSystem vault) throws IOException {
    forEach(vault, paths, Output::content);
  }
}
