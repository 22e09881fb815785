package dev.coffer.cli.files;

import com.google.gson.JsonArray;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.nio.CofferFileSystem;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ls",
    description = "List a vault's files, without a drive.",
    footer = {"coffer ls vault", "coffer ls -lR vault /photos"})
public final class LsCommand extends FileCommand {
  @Mixin final ForeignOptions foreign = access.foreign;

  @Parameters(
      index = "1..*",
      paramLabel = "PATH",
      description = "What to list; by default the vault's top.")
  List<String> paths = new ArrayList<>();

  @Option(names = "-l", description = "Show mode, size and time.")
  boolean isLong;

  @Option(
      names = {"-R", "--recursive"},
      description = "List the folders within, too.")
  boolean isRecursive;

  @Option(
      names = {"-a", "--all"},
      description = "Show names that begin with a dot. --json always does.")
  boolean showsAll;

  @Option(names = "--json", description = "Print the result as a JSON array.")
  boolean json;

  private final JsonArray listed = new JsonArray();
  private boolean hasPrinted;

  @Override
  void run(FileSystem vault) throws IOException {
    forEach(vault, paths.isEmpty() ? List.of("/") : paths, this::list);
    if (json) {
      Output.json(listed);
    }
  }

  private void list(Path top) throws IOException {
    if (!Files.isDirectory(top) || ((isLong || json) && Files.isSymbolicLink(top))) {
      show(ListedEntry.at(top), top.toString());
      return;
    }
    Deque<Path> ahead = new ArrayDeque<>(List.of(top));
    while (!ahead.isEmpty()) {
      List<Path> below = new ArrayList<>();
      attempt(ahead.pop(), folder -> listFolder(folder, below));
      Collections.reverse(below);
      below.forEach(ahead::push);
    }
  }

  private void listFolder(Path folder, List<Path> below) throws IOException {
    List<Path> entries;
    try (Stream<Path> unsorted = Files.list(folder)) {
      entries = unsorted.sorted().toList();
    }
    attempt(folder, CofferFileSystem::requireAllListed);
    if (!json && (isRecursive || paths.size() > 1)) {
      if (hasPrinted) {
        Output.names("");
      }
      Output.names(folder + ":");
      hasPrinted = true;
    }
    for (Path path : entries) {
      String name = String.valueOf(path.getFileName());
      if (showsAll || json || !name.startsWith(".")) {
        attempt(
            path,
            unused -> {
              ListedEntry entry = ListedEntry.at(path);
              show(entry, name);
              if (isRecursive && entry.isFolder()) {
                below.add(path);
              }
            });
      }
    }
  }

  private void show(ListedEntry entry, String name) throws IOException {
    if (json) {
      listed.add(entry.toJson());
    } else {
      Output.names(isLong ? entry.longLine(name) : name);
      hasPrinted = true;
    }
  }
}
