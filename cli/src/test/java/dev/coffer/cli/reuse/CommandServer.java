package dev.coffer.cli.reuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.cli.Main;
import dev.coffer.fs.linux.FolderStores;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A JVM that executes one command after another for {@code java_stand_in.py}.
 *
 * <p>It sends its pid. The stand-in sends its standard streams and then, separated by NULs, its
 * folder, the number of its variables, the variables, and the arguments for {@code java}. The reply
 * is two bytes: the exit code, and whether this JVM now ends. It ends if the command has left a
 * file open, since the end of a process would have closed that file.
 */
final class CommandServer {
  private final ThisProcess process = new ThisProcess();

  /** The JVM reads {@code java.io.tmpdir} once, so that is a link which each command redirects. */
  private final Path temporaryFolder = Path.of(System.getProperty("java.io.tmpdir"));

  private CommandServer() {}

  /** Takes the path of the socket. */
  public static void main(String[] args) throws Exception {
    var unused =
        ProcessHandle.current().parent().orElseThrow().onExit().thenRun(CommandServer::end);
    try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(args[0]));
      FolderStores.allowSystemCalls();
      CommandServer server = new CommandServer();
      Files.delete(Files.createTempFile("first", "use"));
      while (true) {
        try (SocketChannel standIn = listener.accept()) {
          server.serve(standIn);
        }
      }
    } catch (Exception | Error e) {
      System.err.println("CommandServer: " + e);
      end();
    }
  }

  private void serve(SocketChannel standIn) throws Exception {
    Set<String> openBefore = openFiles();
    standIn.write(UTF_8.encode(Long.toString(ProcessHandle.current().pid())));
    if (!process.receiveStreams(standIn)) {
      return;
    }
    DataInputStream in = new DataInputStream(Channels.newInputStream(standIn));
    String request = new String(in.readNBytes(in.readInt()), UTF_8);
    AtomicBoolean isDone = new AtomicBoolean();
    new Thread(() -> endIfKilled(standIn, isDone)).start();
    int code = execute(List.of(request.split("\0", -1)));
    isDone.set(true);
    process.restoreStreams();
    process.setFolder("/");

    Set<String> leftOpen = openFiles();
    leftOpen.removeAll(openBefore);
    standIn.write(ByteBuffer.wrap(new byte[] {(byte) code, (byte) (leftOpen.isEmpty() ? 0 : 1)}));
    if (!leftOpen.isEmpty()) {
      System.err.println("Ending, since a command left open " + leftOpen);
      end();
    }
  }

  private int execute(List<String> words) throws Exception {
    int variables = Integer.parseInt(words.get(1));
    List<String> arguments = words.subList(2 + variables, words.size());
    int classPath = arguments.indexOf("-cp") + 1;
    process.setFolder(words.get(0));
    process.setEnvironment(words.subList(2, 2 + variables));
    process.setOptions(arguments.subList(0, classPath - 1), arguments.get(classPath));
    Files.delete(temporaryFolder);
    Files.createSymbolicLink(temporaryFolder, Path.of(System.getProperty("java.io.tmpdir")));

    Method execute = Main.class.getDeclaredMethod("execute", String[].class);
    execute.setAccessible(true);
    Object command = arguments.subList(classPath + 2, arguments.size()).toArray(String[]::new);
    return (int) execute.invoke(null, command);
  }

  /** Killing the stand-in kills its command. */
  private static void endIfKilled(SocketChannel standIn, AtomicBoolean isDone) {
    try {
      standIn.read(ByteBuffer.allocate(1));
    } catch (IOException closed) {
      // Either side has finished.
    }
    if (!isDone.get()) {
      end();
    }
  }

  /** Leaves out what the JVM opens once and keeps, and its pipe to each host that still runs. */
  private static Set<String> openFiles() throws IOException {
    Set<String> files = new HashSet<>();
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      try {
        files.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      } catch (NoSuchFileException closed) {
        // The descriptor of the listing.
      }
    }
    files.removeIf(file -> file.matches("/dev/u?random|/sys/.*|/proc/.*|pipe:.*"));
    return files;
  }

  private static void end() {
    Runtime.getRuntime().halt(1);
  }
}
