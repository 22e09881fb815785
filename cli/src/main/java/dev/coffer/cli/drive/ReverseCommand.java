package dev.coffer.cli.drive;

import dev.coffer.app.host.ReverseView;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.options.DriveFlags;
import dev.coffer.cli.options.HostOptions;
import dev.coffer.cli.options.PasswordOptions;
import dev.coffer.cli.options.RecoveryOptions;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.reverse.ReverseKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reverse",
    description = {
      "Show a plain folder as a read-only vault, for a backup tool to copy.",
      "A file that has not changed looks the same each time. A copy of the view is an ordinary vault."
    },
    footer = {
      "coffer reverse --create ~/documents ~/view",
      "coffer reverse ~ ~/view --exclude .cache/ --exclude '*.iso' --password-file secret"
    })
public final class ReverseCommand implements Callable<Integer> {
  /** Not a mixin, since the folder and the key file need other descriptions here. */
  private final AccessOptions access = new AccessOptions();

  @Parameters(index = "0", paramLabel = "PLAIN", description = "The folder to show.")
  Path plain;

  @Parameters(
      index = "1",
      paramLabel = "MOUNTPOINT",
      description = "A missing or empty folder for the view. It may lie inside PLAIN.")
  Path mountPoint;

  @Option(names = "--create", description = "Make the key file if it is missing.")
  boolean create;

  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      description =
          "The key file, instead of PLAIN/"
              + ReverseKey.USUAL_NAME
              + ". Either way, the view has a copy as its masterkey.cryptomator.")
  @Nullable Path keyFile;

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description =
          "Leave out a name at any depth or, if GLOB has a slash inside, a path from PLAIN's top. A slash at its end means folders only. May be repeated.")
  List<String> excludes = new ArrayList<>();

  @Option(
      names = "--exclude-from",
      paramLabel = "FILE",
      description =
          "Take such globs from FILE, one to a line. Blank lines, and lines that begin with # or ;, are skipped. May be repeated.")
  List<Path> excludeFiles = new ArrayList<>();

  @Option(
      names = {"-x", "--one-file-system"},
      description = "Show a folder as empty if another file system is mounted on it.")
  boolean oneFileSystem;

  @Mixin final PasswordOptions password = access.password;
  @Mixin final RecoveryOptions recovery = access.recovery;
  @Mixin final HostOptions host = new HostOptions();
  @Mixin final DriveFlags drive = new DriveFlags();

  @Override
  public Integer call() throws IOException {
    access.vault.folder = plain;
    access.vault.keyFile = keyFile;
    for (Path file : excludeFiles) {
      excludes.addAll(ExcludeFile.read(file));
    }
    UnlockRequest request =
        new UnlockRequest(
            access.access(),
            mountPoint,
            create,
            /* readOnly= */ true,
            /* shared= */ false,
            drive.idle.toMillis(),
            drive.options(),
            new ReverseView(excludes, oneFileSystem));
    Path key = ReverseView.keyFileOf(request.vault());
    boolean isNew = Files.notExists(key);
    host.start(
        request,
        access,
        status -> {
          if (isNew) {
            Output.tellUser(
                "The new key is in %s. Only a recovery key opens a backup if the password is lost. 'coffer recovery-key %s' prints it; keep it safe."
                    .formatted(key, status.place()));
          }
        });
    return ExitCode.DONE;
  }
}
