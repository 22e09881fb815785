package dev.coffer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.host.BackgroundHost;
import dev.coffer.app.host.ForegroundHost;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.system.Os;
import java.io.IOException;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The options that start a host and print its drive, for {@code unlock} and {@code reverse}. */
public final class HostOptions {
  @Option(
      names = "--foreground",
      description = "Stay until the vault is locked. Ctrl-C and SIGTERM lock it.")
  boolean foreground;

  @Option(names = "--json", description = "Print the result as a JSON object.")
  boolean json;

  @Option(
      names = {"-q", "--quiet"},
      description = "Do not print where the drive is.")
  boolean quiet;

  /**
   * Starts the host, and prints where its drive is.
   *
   * @param preface prints the command's own messages once the drive works, before its location
   */
  public void start(UnlockRequest request, AccessOptions access, Consumer<VaultStatus> preface)
      throws IOException {
    Dialog dialog = access.dialog();
    if (foreground) {
      ForegroundHost.run(Home.ofUser(), request, dialog, status -> announce(status, preface));
      Output.tellUser("Locked.");
      return;
    }
    VaultStatus status =
        BackgroundHost.unlockBeforeExit(
            Home.ofUser(), request, dialog, access.password.secretVariables());
    try {
      announce(status, preface);
    } catch (IOException e) {
      // A failed command must not leave the vault open.
      new UnlockedVaults(Home.ofUser(), Output::warn)
          .lock(requireNonNullElse(status.mountPoint(), status.vault()), true);
      throw e;
    }
  }

  public void announce(VaultStatus status, Consumer<VaultStatus> preface) throws IOException {
    preface.accept(status);
    if (json) {
      Output.json(status.toJson());
      return;
    } else if (quiet) {
      return;
    }
    Output.tellUser(
        (status.isReverse() ? "Shown encrypted" : "Unlocked")
            + " until "
            + (foreground ? "Ctrl-C" : "'coffer lock'")
            + ", at:");
    Output.result(status.place());
    if (status.mountPoint() == null) {
      Output.result("user: " + status.user());
      // Only the command that has started a server learns its password.
      if (status.password() != null) {
        Output.result("password: " + status.password());
      }
    } else if (status.password() != null && status.mayAskForLogin(Os.CURRENT)) {
      Output.tellUser(
          "If Office asks, the user is %s and the password is %s"
              .formatted(status.user(), status.password()));
    }
  }
}
