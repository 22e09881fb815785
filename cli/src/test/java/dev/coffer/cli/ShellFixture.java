package dev.coffer.cli;

import static dev.coffer.fs.testing.Conditions.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.coffer.cli.reuse.ReusedJvms;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.testing.Cryptomator;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.vault.VaultFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A shell with the real launcher on its PATH and no terminal, in a folder that holds {@code vault}
 * and its password in {@code pw}. Only the shell touches a drive, so a hang ends in a timeout.
 * Tests share no files, and run side by side.
 *
 * <p>Short commands run in {@link ReusedJvms}. Every host is a process of its own, and so is every
 * command of a script that is begun with {@link #start} or after {@link #useNewJvms}.
 */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
abstract class ShellFixture {
  static final Path LAUNCHER = Path.of("../coffer").toAbsolutePath().normalize();
  private static final Path JAR =
      Path.of(System.getProperty("coffer.jar", "target/coffer.jar")).toAbsolutePath();
  static final String UNLOCK = "coffer unlock vault drive --password-file pw";

  /** Defines {@code c}, which runs a command on {@code vault}. */
  static final String C = "c() { what=$1; shift; coffer $what vault --password-file pw \"$@\"; }\n";

  /** Only ends a hang. The longest script builds Coffer while other tests run beside it. */
  static final int PATIENCE_SECONDS = 400;

  private final List<Process> started = new ArrayList<>();
  private final List<ProcessHandle> hosts = new ArrayList<>();
  Path folder;

  /**
   * The tests start hundreds of JVMs, and most end within seconds. These options shorten the start:
   * compile late and without the optimising compiler, and take the JVM's first objects from the
   * archive, which needs G1.
   */
  private static final String QUICK_START =
      "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5 -XX:-UseSerialGC -XX:+UseG1GC"
          + " -XX:-BytecodeVerificationRemote -XX:ArchiveRelocationMode=0";

  private static String python;
  private static ReusedJvms reusedJvms;

  private String jvmOptions = QUICK_START;
  private boolean reusesJvms = ReusedJvms.ARE_USED;

  /** The launcher uses an archive of classes if it finds one beside the jar, and starts sooner. */
  @BeforeAll
  static synchronized void archiveClasses(@TempDir Path scratch) throws Exception {
    if (JAR.resolveSibling("coffer.jsa").toFile().lastModified() > JAR.toFile().lastModified()) {
      return;
    }
    new Shell(scratch)
        .ok(
            "JAVA_HOME='%s' COFFER_JAR='%s' sh '%s' '%s'"
                .formatted(
                    System.getProperty("java.home"), JAR, resource("archive-classes"), LAUNCHER));
  }

  @BeforeAll
  static synchronized void prepareReusedJvms(@TempDir Path scratch) throws Exception {
    if (reusedJvms == null) {
      // What is on the PATH may be a slow script that picks a version.
      python = new Shell(scratch).ok("python3 -c 'import sys; print(sys.executable)'");
      reusedJvms =
          new ReusedJvms(JAR, LAUNCHER.resolveSibling("cli/src/main/jvm/hot-code.json"), python);
    }
  }

  @BeforeEach
  void furnish(@TempDir Path temp) throws IOException {
    folder = temp.toRealPath();
    Files.createSymbolicLink(Files.createDirectory(path("bin")).resolve("coffer"), LAUNCHER);
    for (String name : List.of("output", "run", "tmp")) {
      Files.createDirectory(path(name));
    }
    Files.writeString(path("pw"), "correct horse\n");
    newVault("vault");
  }

  @AfterEach
  void leaveNothingRunning() throws Exception {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor(PATIENCE_SECONDS, SECONDS);
    }
    hosts.forEach(ProcessHandle::destroyForcibly);
    // Ending a host and detaching its drive is quicker than locking it.
    if (mounts().stream().allMatch(line -> line.contains(" fuse.coffer "))) {
      for (ProcessHandle jvm : jvmsLeft()) {
        jvm.destroyForcibly();
        awaitEnd(jvm);
      }
      for (String line : mounts()) {
        // The kernel writes a space as an octal escape, which printf decodes.
        run("fusermount3 -uz \"$(printf '%s')\"".formatted(line.split(" ", 3)[1]));
      }
    }
    if (Files.exists(path("home/hosts")) && (!mounts().isEmpty() || !jvmsLeft().isEmpty())) {
      run("coffer lock --all --force");
    }
    assertThat(mounts()).isEmpty();
  }

  /** Finds this test's JVMs by the temporary folder among their options. */
  private List<ProcessHandle> jvmsLeft() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(folder + "/"))
        .toList();
  }

  /**
   * Gives each later command a JVM of its own. A test needs that if it is about how the process
   * starts or ends, or if it acts as another user.
   */
  void useNewJvms() {
    reusesJvms = false;
  }

  /** As {@link #useNewJvms}, with only the launcher's options, which make the ciphers fast. */
  void useTheLaunchersJvmOptions() {
    useNewJvms();
    jvmOptions = "";
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  void newVault(String name) throws IOException {
    VaultFolder.create(
        path(name), "correct horse".toCharArray(), new VaultSettings(CipherSuite.CTR_HMAC, 2, 220));
  }

  /** Starts a script, which stops at its first failing command. */
  Job start(String script) throws IOException {
    return start(script, /* mayReuseJvms= */ false);
  }

  private Job start(String script, boolean mayReuseJvms) throws IOException {
    Path out = Files.createTempFile(path("output"), "out", "");
    Path err = Files.createTempFile(path("output"), "err", "");
    ProcessBuilder shell =
        new ProcessBuilder("setsid", "env", "--default-signal", "sh", "-ec", script)
            .directory(folder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    Map<String, String> environment = shell.environment();
    // The JVM would announce these on standard error.
    environment.keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    // No test may reach the desktop session that runs it.
    environment.keySet().removeAll(List.of("DBUS_SESSION_BUS_ADDRESS", "DISPLAY"));
    environment.put("XDG_RUNTIME_DIR", path("run").toString());
    environment.put("COFFER_JAVA_OPTS", jvmOptions + " -Djava.io.tmpdir=" + path("tmp"));
    environment.put("PATH", path("bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("COFFER_HOME", path("home").toString());
    environment.put("COFFER_JAR", JAR.toString());
    if (mayReuseJvms) {
      reusedJvms.offerTo(environment);
    }
    Process process = shell.start();
    started.add(process);
    return new Job(process, out, err);
  }

  Result run(String script) throws Exception {
    return start(script, reusesJvms).finish();
  }

  /** Runs a script that must succeed in silence on standard error, and returns its output. */
  String ok(String script) throws Exception {
    Result result = run(script);
    assertThat(result).as(script).isEqualTo(new Result(0, result.out(), ""));
    return result.out().strip();
  }

  /** Runs a script that must fail with this code, one line of error and no result. */
  void fails(int code, String words, String script) throws Exception {
    Result result = run(script);
    assertThat(result).as(script).isEqualTo(new Result(code, "", result.err()));
    assertThat(result.err()).startsWith("coffer: ").contains(words).hasLineCount(1);
  }

  Result onTerminal(String command, String... answers) throws Exception {
    Result result =
        run(
            "%s 'exec %s' '%s'"
                .formatted(python("terminal.py"), command, String.join("' '", answers)));
    assertThat(result.out()).doesNotContain("[echo was left off]");
    return result;
  }

  /** Unlocks {@code vault} at {@code drive}, and returns the host. */
  ProcessHandle unlock() throws Exception {
    return hostOf(ok(UNLOCK + " --json"));
  }

  /** Returns the host that {@code unlock --json} reports, which ends with the test. */
  ProcessHandle hostOf(String json) {
    JsonObject status = JsonParser.parseString(json).getAsJsonObject();
    ProcessHandle host = ProcessHandle.of(status.get("pid").getAsLong()).orElseThrow();
    hosts.add(host);
    return host;
  }

  /** Returns the command that runs a test resource, with only Python's standard library. */
  String python(String script) throws Exception {
    return "'%s' -BS '%s'".formatted(python, resource(script));
  }

  static Path resource(String name) throws Exception {
    return Path.of(ShellFixture.class.getResource("/" + name).toURI());
  }

  /** Has both Coffer and Cryptomator check the locked {@code vault}. */
  void assertNoFindings() throws Exception {
    JsonObject report = JsonParser.parseString(ok(C + "c check --json")).getAsJsonObject();
    assertThat(report.getAsJsonArray("findings")).isEmpty();
    assertThat(Cryptomator.findings(path("vault").toRealPath())).isEmpty();
  }

  /** Starts a program that writes to a file on the drive and then keeps it open. */
  Job holdOpen(String file, String text) throws IOException {
    return start("exec 3>'%s'; printf '%s' >&3; echo ready; exec sleep 600".formatted(file, text))
        .awaitLine();
  }

  /** Returns the kernel's lines for the drives in this test's folder. */
  List<String> mounts() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/mounts")).stream()
        .filter(line -> line.contains(" " + folder + "/"))
        .toList();
  }

  /** A container's first process may never reap an orphan, so a zombie counts as ended. */
  static void awaitEnd(ProcessHandle process) {
    File threads = new File("/proc/" + process.pid() + "/task");
    await()
        .until(
            () -> {
              String[] left = threads.list();
              return left == null || left.length <= 1;
            });
  }

  record Result(int code, String out, String err) {}

  record Job(Process process, Path out, Path err) {
    Job awaitLine() {
      await().until(() -> Files.readString(out).endsWith("\n") || !process.isAlive());
      assertThat(err).isEmptyFile();
      return this;
    }

    Result finish() throws Exception {
      assertThat(process.waitFor(PATIENCE_SECONDS, SECONDS)).as("ended in time").isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }
  }
}
