package dev.coffer.cli.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coffer.app.base.AppException;
import dev.coffer.app.host.LaggingStores;
import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.options.Arguments;
import dev.coffer.cli.term.EventAdvice;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.SignalCleanup;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.store.Io;
import dev.coffer.fs.transfer.Placement;
import dev.coffer.fs.volume.DamageReport;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/**
 * A command that works on the files in a vault, without a drive. After a failure on one path, it
 * goes on with the others.
 */
abstract class FileCommand implements Callable<Integer> {
  @Mixin final AccessOptions access = new AccessOptions();

  private volatile boolean hasFailed;

  /** Unless a command says so, the vault is opened read-only. */
  boolean changesVault() {
    return false;
  }

  /** Returns the volume on which {@link #run} works. */
  Volume viewOf(Volume vault) {
    return vault;
  }

  abstract void run(FileSystem vault) throws IOException;

  /** Refuses wrong usage before the password is asked for. */
  void checkUsage() throws IOException {}

  void beforeOpening() throws IOException {}

  @Override
  public final Integer call() throws IOException {
    checkUsage();
    beforeOpening();
    Volume volume = changesVault() ? access.open(/* readOnly= */ false) : access.openToReadFiles();
    LaggingStores reportedAtUnlock = LaggingStores.of(volume);
    try (volume;
        FileSystem vault = CofferFileSystem.over(viewOf(volume))) {
      SignalCleanup.closeOnSignal(volume::close);
      run(vault);
    }
    for (Event event : volume.events()) {
      if (event.kind() == Event.Type.HISTORY_GIVEN_UP
          || event.kind() == Event.Type.NOT_KEPT_IN_HISTORY) {
        Output.warn(event.path() + ": " + EventAdvice.of(event.kind()));
      }
    }
    LaggingStores lagging = LaggingStores.of(volume);
    if (!reportedAtUnlock.folders().containsAll(lagging.folders())) {
      lagging.warning().ifPresent(Output::warn);
    }
    // No 'coffer check' can give the verdict on another tool's vault.
    boolean hasMetDamage = volume instanceof DamageReport && !volume.events().isEmpty();
    return !hasFailed ? ExitCode.DONE : hasMetDamage ? ExitCode.DAMAGE : ExitCode.FAILED;
  }

  /** A vault has no working directory, so every path starts at its top. */
  static Path inside(FileSystem vault, String argument) {
    return vault.getPath("/").resolve(Arguments.text(argument));
  }

  final void forEach(FileSystem vault, List<String> arguments, Io.Consumer<Path> step)
      throws IOException {
    arguments.forEach(Arguments::text);
    for (String argument : arguments) {
      attempt(inside(vault, argument), path -> step.accept(checked(path, argument)));
    }
  }

  /** Fails if the argument ends in a slash but names no folder. {@link Path} drops that slash. */
  static Path checked(Path path, String argument) throws IOException {
    if (argument.endsWith("/") && Files.exists(path, NOFOLLOW_LINKS) && !Files.isDirectory(path)) {
      throw new NotDirectoryException(path.toString());
    }
    return path;
  }

  final void attempt(Path path, Io.Consumer<Path> step) throws Output.Closed {
    try {
      step.accept(path);
    } catch (Output.Closed e) {
      throw e;
    } catch (IOException e) {
      SignalCleanup.blockDuringCleanup();
      report(path, e);
    }
  }

  final void report(Path path, IOException failure) {
    hasFailed = true;
    String cause = AppException.describe(failure);
    Output.error(cause.startsWith(path.toString()) ? cause : path + ": " + cause);
  }

  static void requireName(Path path) throws IOException {
    if (Placement.isNameless(path)) {
      throw new IOException("the top folder, . and .. cannot be moved or removed; name an entry");
    }
  }
}
