package dev.coffer.cli.files;

import com.google.gson.JsonArray;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.nio.Glob;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description = "Search a vault's names, without a drive.",
    footer = {"coffer find vault --name '*.pdf'", "coffer find vault /photos -i --name 'img_2*'"})
public final class FindCommand extends FileCommand {
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PATH",
      description = "Where to search; by default the vault's top.")
  String path = "/";

  @Option(
      names = "--name",
      paramLabel = "GLOB",
      description = "What a name must match. Without it, every path is printed.")
  String glob = "*";

  @Option(
      names = {"-i", "--ignore-case"},
      description = "Take upper and lower case for the same.")
  boolean ignoresCase;

  @Option(names = "--json", description = "Print the result as ls --json does.")
  boolean json;

  private final JsonArray found = new JsonArray();

  @Override
  void checkUsage() throws IOException {
    pattern();
  }

  private Pattern pattern() throws UsageException {
    if (glob.contains("/")) {
      throw new UsageException(
          "--name matches a name, which has no slash; give the folder as PATH");
    }
    try {
      Pattern exact = Glob.compile(composed(glob));
      int anyCase = ignoresCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
      return Pattern.compile(exact.pattern(), exact.flags() | anyCase);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          "'%s' is not a glob (%s); put \\ before a character that stands for itself"
              .formatted(glob, e.getDescription()));
    }
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  @Override
  void run(FileSystem vault) throws IOException {
    Pattern pattern = pattern();
    Deque<Path> ahead = new ArrayDeque<>();
    forEach(vault, List.of(path), ahead::push);
    while (!ahead.isEmpty()) {
      attempt(ahead.pop(), entry -> visit(ListedEntry.at(entry), pattern, ahead));
    }
    if (json) {
      Output.json(found);
    }
  }

  private void visit(ListedEntry entry, Pattern pattern, Deque<Path> ahead) throws IOException {
    Path name = entry.path().getFileName();
    if (name != null && pattern.matcher(composed(name.toString())).matches()) {
      if (json) {
        found.add(entry.toJson());
      } else {
        Output.names(entry.path().toString());
      }
    }
    if (entry.isFolder()) {
      try (Stream<Path> entries = Files.list(entry.path())) {
        entries.sorted(Comparator.reverseOrder()).forEach(ahead::push);
      }
      CofferFileSystem.requireAllListed(entry.path());
    }
  }
}
