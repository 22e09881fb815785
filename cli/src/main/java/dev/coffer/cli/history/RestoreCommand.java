package dev.coffer.cli.history;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.cli.options.Arguments;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.UsageException;
import dev.coffer.fs.history.History;
import dev.coffer.fs.history.Restored;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StorageErrors;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Bring back what was last deleted or replaced at a path, or what was there at a time.",
      "Whatever that replaces is kept as a version."
    },
    footer = {
      "coffer history restore vault /docs/report.odt",
      "coffer history restore vault /docs --at 2h",
      "coffer history restore vault /docs --at 2026-03-14T09:30 --to /docs-in-march"
    })
final class RestoreCommand extends HistorySubcommand {
  @Parameters(index = "1", paramLabel = "PATH", description = "A file or a folder in the vault.")
  String path;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = HistoryArguments.Time.class,
      description =
          "Restore the state of that time, such as 2026-03-14T09:30 or 2h. Newer files go to the trash.")
  @Nullable Instant time;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Restore this version, as 'coffer history list' names it.")
  @Nullable String id;

  @Option(
      names = "--to",
      paramLabel = "PATH",
      description = "Put it at this path in the vault instead.")
  @Nullable String to;

  @Override
  void checkUsage() throws UsageException {
    Arguments.text(path);
    Optional.ofNullable(to).ifPresent(Arguments::text);
    if (time != null && id != null) {
      throw new UsageException("give either --at or --id, not both");
    } else if (time != null && time.isAfter(Instant.now().plusSeconds(60))) {
      throw new UsageException(time + " is in the future; check the date and the time zone");
    }
  }

  @Override
  int run(History history) throws IOException {
    if (!history.wasEverSet()) {
      throw new IOException(
          "this vault has no history; 'coffer history on' keeps what is deleted from now on");
    }
    Restored result;
    try {
      result = restore(history, requireNonNullElse(to, path));
    } catch (FsException e) {
      throw new IOException(path + ": " + explain(e), e);
    }
    for (String lacking : result.notKept()) {
      Output.error(
          lacking
              + ": history lacks some of what was there; that was too large, or is purged, damaged or not synced yet");
    }
    summary(result).forEach(Output::tellUser);
    return result.notKept().isEmpty() ? ExitCode.DONE : ExitCode.FAILED;
  }

  private Restored restore(History history, String target) throws FsException {
    if (time != null) {
      if (history.beginsAfter(time)) {
        Output.warn(
            "history does not reach back that far, so this restores the oldest state that it knows");
      }
      return history.restoreAt(path, time, target);
    } else if (id == null) {
      return history.restoreLatest(path, target);
    }
    String wanted = id.strip().toLowerCase(Locale.ROOT);
    if (history.versionsOf(path).stream().noneMatch(version -> version.id().equals(wanted))) {
      throw new FsException(Errno.ENOENT, "It has no version with that id");
    }
    return history.restoreVersion(wanted, target);
  }

  private static String explain(FsException failure) {
    if (StorageErrors.isFullDisk(failure)) {
      return "the restore does not fit on the disk, and has changed nothing; make room, or restore a part";
    }
    return switch (failure.errno()) {
      case ENOENT -> failure.getMessage() + "; see 'coffer history list'";
      case EFBIG ->
          failure.getMessage()
              + "; raise it with 'coffer history on --max-size', or restore with --to";
      default -> String.valueOf(failure.getMessage());
    };
  }

  private static List<String> summary(Restored result) {
    if (result.restored() + result.removed() == 0) {
      return List.of("Nothing had to change.");
    }
    List<String> lines = new ArrayList<>();
    lines.add("Files and folders restored: " + result.restored() + ".");
    if (result.replaced() > 0) {
      lines.add("Replaced, and kept as earlier versions: " + result.replaced() + ".");
    }
    if (result.removed() > 0) {
      lines.add("Created since that time, and now in the trash: " + result.removed() + ".");
    }
    return lines;
  }
}
