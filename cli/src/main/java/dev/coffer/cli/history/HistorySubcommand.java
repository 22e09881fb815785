package dev.coffer.cli.history;

import dev.coffer.app.base.Home;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.cli.options.AccessOptions;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistorySettings;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that works on a vault's history. It needs no drive, and may run beside one. */
abstract class HistorySubcommand implements Callable<Integer> {
  /** A host notices a new setting within this time. */
  private static final long HOST_DELAY_MILLIS = 2000;

  @Mixin final AccessOptions access = new AccessOptions();

  boolean changesVault() {
    return true;
  }

  /** Refuses wrong usage before the password is asked for. */
  void checkUsage() throws IOException {}

  /** Returns the exit code. */
  abstract int run(History history) throws IOException;

  @Override
  public final Integer call() throws IOException {
    checkUsage();
    access.awaitHistoryOfDrives();
    try (Volume volume = access.open(!changesVault())) {
      return run(HistoryVolume.historyOf(volume).orElseThrow());
    }
  }

  /** Changes the settings, and returns once a drive on this computer follows them too. */
  final void configure(History history, HistorySettings settings) throws IOException {
    history.configure(settings);
    Path vault = access.access().realFolder();
    if (new UnlockedVaults(Home.ofUser(), Output::warn).hasHost(vault)) {
      try {
        Thread.sleep(HOST_DELAY_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
