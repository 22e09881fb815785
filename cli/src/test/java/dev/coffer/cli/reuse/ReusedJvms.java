package dev.coffer.cli.reuse;

import static dev.coffer.fs.testing.Conditions.await;

import dev.coffer.fs.store.TreeDeletion;
import dev.coffer.fs.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A few running JVMs that execute commands for all tests, since starting a JVM costs several times
 * as much as the usual command. The launcher reaches them through a {@code JAVA_HOME} whose {@code
 * java} is {@code java_stand_in.py}. That script says which commands still get a new JVM.
 */
public final class ReusedJvms {
  /** {@code -Dcoffer.newJvms=true} gives every command a JVM of its own. */
  public static final boolean ARE_USED =
      !Boolean.getBoolean("coffer.newJvms")
          && Runtime.version().feature() == 17
          && System.getProperty("sun.arch.data.model").equals("64");

  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  private final Process[] servers = new Process[Runtime.getRuntime().availableProcessors() + 1];
  private final Path folder = Files.createTempDirectory("coffer-jvms");
  private final String classPath;
  private final Path directives;

  /** Takes Coffer's jar, the file that says what the optimising compiler works on, and Python. */
  public ReusedJvms(Path jar, Path directives, String python) throws Exception {
    Path tests = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    this.classPath = jar + File.pathSeparator + tests;
    this.directives = directives;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Path standIn = Path.of(getClass().getResource("/java_stand_in.py").toURI());
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(
        folder.resolve("script"),
        "#!/bin/sh\nexec '%s' -IS '%s' '%s' '%s' '%s' \"$@\"\n"
            .formatted(python, standIn, JAVA, jar, folder));
    // Nobody can run a file that a child of this process may still have open for writing.
    new Shell(folder).ok("install -m 755 script '%s'".formatted(java));
  }

  /** Lets the commands in this environment use the JVMs, and replaces those that have ended. */
  public synchronized void offerTo(Map<String, String> environment) throws IOException {
    for (int i = 0; i < servers.length; i++) {
      if (servers[i] == null || !servers[i].isAlive()) {
        servers[i] = start(i, environment);
      }
    }
    environment.put("JAVA_HOME", folder.toString());
    environment.put("FIXTURE_JAVA_OPTS", environment.get("COFFER_JAVA_OPTS"));
  }

  private Process start(int number, Map<String, String> environment) throws IOException {
    Path socket = folder.resolve(number + ".socket");
    Path temporary = folder.resolve(number + ".tmp");
    Files.deleteIfExists(socket);
    Files.deleteIfExists(temporary);
    Files.createSymbolicLink(temporary, folder);
    List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal", JAVA));
    ThisProcess.OPENED_PACKAGES.forEach(
        name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
    command.addAll(
        List.of(
            "-XX:+UseSerialGC",
            "-Xmn64m",
            "-Xmx2g",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-DisplayVMOutput",
            "-XX:-C1ProfileCalls",
            "-XX:-C1ProfileBranches",
            "-XX:-C1ProfileCheckcasts",
            "-XX:CompilerDirectivesFile=" + directives,
            "-Xlog:disable",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            classPath,
            CommandServer.class.getName(),
            socket.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().clear();
    builder.environment().putAll(environment);
    // As the launcher does.
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process server = builder.start();
    await().until(() -> Files.exists(socket) || !server.isAlive());
    return server;
  }

  /** The JVMs end by themselves when this one has. */
  private void close() {
    try {
      TreeDeletion.deleteIfExists(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
