package dev.coffer.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.AppException.Kind;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.base.Rollback;
import dev.coffer.app.registry.HostMessage;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.support.Timeouts;
import dev.coffer.fs.system.Os;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Unlocks a vault in a process of its own. {@link HostMain} is the other end, and describes what
 * goes through the pipes.
 */
public final class BackgroundHost {
  /**
   * A shell between this process and the host, which is ended once the drive works. On Unix, a JVM
   * has a thread in {@code waitpid} for each living child, and for that it delays its exit by 300
   * ms.
   */
  private static final List<String> WAITING_SHELL =
      Os.WINDOWS.isCurrent() ? List.of() : List.of("/bin/sh", "-c", "\"$@\"; exit", "coffer");

  private BackgroundHost() {}

  /**
   * Starts a host that outlives this process. Returns once the drive works, and fails as {@link
   * Unlocker#unlock} would.
   *
   * @param secretVariables the environment variables that the host must not inherit
   */
  public static VaultStatus unlock(
      Home home, UnlockRequest request, Dialog dialog, Set<String> secretVariables)
      throws IOException {
    return unlock(home, request, dialog, secretVariables, List.of());
  }

  /** As {@link #unlock}, for a process that is about to exit. The host is then not its child. */
  public static VaultStatus unlockBeforeExit(
      Home home, UnlockRequest request, Dialog dialog, Set<String> secretVariables)
      throws IOException {
    return unlock(home, request, dialog, secretVariables, WAITING_SHELL);
  }

  private static VaultStatus unlock(
      Home home,
      UnlockRequest request,
      Dialog dialog,
      Set<String> secretVariables,
      List<String> shell)
      throws IOException {
    Process host = start(home, secretVariables, shell);
    try (DataOutputStream toHost = new DataOutputStream(host.getOutputStream());
        BufferedReader fromHost = host.inputReader(UTF_8)) {
      var start = new HostMain.StartRequest(home.folder(), request, false);
      VaultStatus status = converse(start, dialog, host, toHost, fromHost);
      if (!shell.isEmpty()) {
        host.destroy();
      }
      return status;
    }
  }

  /** As {@link #unlock}, but the host locks the vault when this process ends, even by a kill. */
  public static OwnedVault unlockAsChild(Home home, UnlockRequest request, Dialog dialog)
      throws IOException {
    Process host = start(home, Set.of(), List.of());
    try (Rollback rollback = new Rollback()) {
      DataOutputStream toHost = new DataOutputStream(host.getOutputStream());
      BufferedReader fromHost = host.inputReader(UTF_8);
      rollback.add(toHost);
      rollback.add(fromHost);
      VaultStatus status =
          converse(
              new HostMain.StartRequest(home.folder(), request, true),
              dialog,
              host,
              toHost,
              fromHost);
      rollback.cancel();
      return new ChildHost(home, status, host, fromHost);
    }
  }

  private static Process start(Home home, Set<String> secretVariables, List<String> prefix)
      throws IOException {
    // The host inherits no descriptor except the two pipes that ProcessBuilder makes.
    ProcessBuilder builder =
        new ProcessBuilder(command(prefix))
            .directory(home.folder().getRoot().toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().removeAll(secretVariables);
    return builder.start();
  }

  /** Sends the request, and answers the host's questions until its drive works. */
  private static VaultStatus converse(
      HostMain.StartRequest start,
      Dialog dialog,
      Process host,
      DataOutputStream toHost,
      BufferedReader fromHost)
      throws IOException {
    byte[] request = Json.write(start).getBytes(UTF_8);
    toHost.writeInt(request.length);
    toHost.write(request);
    toHost.flush();
    try (HostKey key = new HostKey(start.request(), dialog)) {
      if (start.request().reverse() == null) {
        key.deriveIfPossible();
      }
      return answerQuestions(key, dialog, host, toHost, fromHost);
    }
  }

  private static VaultStatus answerQuestions(
      HostKey key, Dialog dialog, Process host, DataOutputStream toHost, BufferedReader fromHost)
      throws IOException {
    String lastLine = "";
    for (String line; (line = fromHost.readLine()) != null; ) {
      if (line.equals(HostMain.ASK_KEY)) {
        sendKey(key, host, toHost);
      } else if (line.equals(HostMain.ASK_PASSWORD) || line.equals(HostMain.ASK_NEW_PASSWORD)) {
        send(dialog.password(line.equals(HostMain.ASK_NEW_PASSWORD)), toHost);
      } else if (line.equals(HostMain.ACCEPTED)) {
        dialog.accepted();
      } else if (line.startsWith(HostMain.MESSAGE)) {
        HostMessage message = messageIn(line);
        message.deliver(dialog::warn);
        VaultStatus status = message.status();
        if (status != null) {
          return status;
        }
      } else {
        lastLine = " (" + line + ")";
      }
    }
    throw new AppException(
        Kind.FAILED,
        "the host ended before the drive was up" + lastLine + "; --foreground may show why");
  }

  static HostMessage messageIn(String line) throws IOException {
    return Json.read(line.substring(HostMain.MESSAGE.length()), HostMessage.class);
  }

  private static void sendKey(HostKey key, Process host, DataOutputStream toHost)
      throws IOException {
    byte[] raw = new byte[0];
    try {
      raw = key.toBytes();
      toHost.write(raw);
      toHost.flush();
    } catch (IOException e) {
      // The host ends with its input. It must first release the vault and the mount point.
      toHost.close();
      Timeouts.endsWithin(host.onExit(), Duration.ofSeconds(30));
      throw e;
    } finally {
      Arrays.fill(raw, (byte) 0);
    }
  }

  private static void send(char[] password, DataOutputStream toHost) throws IOException {
    try {
      toHost.writeInt(password.length);
      for (char c : password) {
        toHost.writeChar(c);
      }
      toHost.flush();
    } finally {
      Arrays.fill(password, '\0');
    }
  }

  private static List<String> command(List<String> prefix) {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(Setsid.commandPrefix());
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", absoluteClassPath(), HostMain.class.getName()));
    return command;
  }

  private static String absoluteClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
