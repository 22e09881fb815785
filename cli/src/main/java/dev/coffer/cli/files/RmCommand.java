package dev.coffer.cli.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.transfer.Placement;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rm",
    description = "Remove files from a vault, without a drive.",
    footer = "coffer rm -r vault /photos/2019")
public final class RmCommand extends FileCommand {
  @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH", description = "What to remove.")
  List<String> paths;

  @Option(
      names = {"-r", "-R", "--recursive"},
      description = "Remove folders, with all that they hold.")
  boolean isRecursive;

  @Option(
      names = {"-f", "--force"},
      description = "Accept a path that does not exist.")
  boolean acceptsMissing;

  @Option(
      names = "--permanent",
      description = "Keep nothing in the vault's history, and delete what it has of these paths.")
  boolean isPermanent;

  private @Nullable History history;

  @Override
  void beforeOpening() throws IOException {
    if (isPermanent) {
      access.awaitHistoryOfDrives();
    }
  }

  @Override
  Volume viewOf(Volume vault) {
    if (!isPermanent) {
      return vault;
    }
    history = HistoryVolume.historyOf(vault).orElseThrow();
    return HistoryVolume.withoutRecording(vault);
  }

  @Override
  boolean changesVault() {
    return true;
  }

  @Override
  void run(FileSystem vault) throws IOException {
    forEach(vault, paths, this::remove);
  }

  private void remove(Path path) throws IOException {
    requireName(path);
    // The path is resolved first, since it may lead through what is about to be removed.
    Path parent = path.getParent();
    Path real = parent != null && Files.isDirectory(parent) ? Placement.realParent(path) : path;
    delete(path);
    if (history != null) {
      history.purge(real.toString(), Instant.MAX);
    }
  }

  private void delete(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      if (!isRecursive) {
        throw new IOException("it is a folder; add -r");
      }
      TreeDeletion.deleteIfExists(Placement.realParent(path));
    } else if (acceptsMissing) {
      Files.deleteIfExists(path);
    } else {
      Files.delete(path);
    }
  }
}
