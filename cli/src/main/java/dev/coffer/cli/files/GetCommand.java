package dev.coffer.cli.files;

import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.transfer.Placement;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "get",
    customSynopsis = "coffer get [OPTIONS] VAULT PATH... DEST",
    description = "Copy out of a vault as cp -a does, without a drive.",
    footer = {"coffer get vault /report.pdf .", "coffer get --update vault / everything"})
public final class GetCommand extends CopyCommand {
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1..*",
      arity = "2..*",
      paramLabel = "PATH... DEST",
      hideParamSyntax = true,
      description = "What to copy, and last its name or folder outside, or - for standard output.")
  List<String> arguments;

  @Override
  List<String> arguments() {
    return arguments;
  }

  @Override
  void run(FileSystem vault) throws IOException {
    if (destination().equals(STREAM)) {
      forEach(vault, sources(), Output::content);
      return;
    }
    Placement placement =
        new Placement(Path.of(destination()), destination().endsWith("/"), sources().size());
    if (access.access().stores().stream().anyMatch(placement.destination()::startsWith)) {
      throw new IOException(
          destination()
              + " lies in the vault's folder, where no plaintext belongs; choose another");
    }
    copySources(source -> inside(vault, source), placement);
  }
}
