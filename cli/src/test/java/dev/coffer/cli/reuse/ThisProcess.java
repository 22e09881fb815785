package dev.coffer.cli.reuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.Map;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Memory;
import jnr.ffi.Pointer;

/**
 * Changes what a JVM otherwise keeps for life: its standard streams, current folder, environment
 * and options. This works on 64-bit Linux with Java 17.
 */
final class ThisProcess {
  /** The JVM needs {@code --add-opens} for these. */
  static final List<String> OPENED_PACKAGES =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.util",
          "java.base/sun.nio.ch",
          "java.base/sun.nio.fs",
          "java.management/sun.management");

  /** Public because jnr-ffi has to implement it. */
  public interface Libc {
    int chdir(String path);

    int clearenv();

    int close(int descriptor);

    int dup(int descriptor);

    int dup2(int from, int to);

    long recvmsg(int socket, Pointer message, int flags);

    int setenv(String name, String value, int replaces);
  }

  private final Libc libc = LibraryLoader.create(Libc.class).load("c");
  private final int[] ownStreams = {libc.dup(0), libc.dup(1), libc.dup(2)};
  private final Pointer message = Memory.allocateDirect(jnr.ffi.Runtime.getRuntime(libc), 128);

  /** Receives one byte with three descriptors, and makes those the standard streams. */
  boolean receiveStreams(SocketChannel peer) throws IOException, ReflectiveOperationException {
    // A msghdr at 0, its iovec at 64, the byte at 80, and a cmsghdr at 96 whose data is at 112.
    long at = message.address();
    message.put(0, new long[] {0, 0, at + 64, 1, at + 96, 32, 0, 0, at + 80, 1}, 0, 10);
    if (libc.recvmsg((int) field(peer.getClass(), "fdVal").get(peer), message, 0) != 1) {
      return false;
    }
    for (int stream = 0; stream < 3; stream++) {
      int received = message.getInt(112 + 4 * stream);
      check(libc.dup2(received, stream));
      check(libc.close(received));
    }
    return true;
  }

  void restoreStreams() throws IOException {
    System.out.flush();
    System.err.flush();
    for (int stream = 0; stream < 3; stream++) {
      check(libc.dup2(ownStreams[stream], stream));
    }
  }

  void setFolder(String path) throws IOException, ReflectiveOperationException {
    check(libc.chdir(path));
    System.setProperty("user.dir", path);
    field(Class.forName("sun.nio.fs.UnixFileSystem"), "defaultDirectory")
        .set(FileSystems.getDefault(), path.getBytes(UTF_8));
    Object oldFileSystem = field(File.class, "fs").get(null);
    field(oldFileSystem.getClass(), "userDir").set(oldFileSystem, path);
  }

  /** Takes entries of the form {@code NAME=VALUE}. */
  void setEnvironment(List<String> entries) throws IOException, ReflectiveOperationException {
    @SuppressWarnings("unchecked")
    Map<String, String> variables =
        (Map<String, String>) field(System.getenv().getClass(), "m").get(System.getenv());
    variables.clear();
    check(libc.clearenv());
    for (String entry : entries) {
      String[] parts = entry.split("=", 2);
      variables.put(parts[0], parts[1]);
      check(libc.setenv(parts[0], parts[1], 1));
    }
    // This reads the PATH on which ProcessBuilder looks for programs.
    Method init = Class.forName("java.lang.ProcessImpl").getDeclaredMethod("init");
    init.setAccessible(true);
    init.invoke(null);
  }

  /** Sets the system properties among these options, and what the JVM passes on to a host. */
  void setOptions(List<String> options, String classPath) throws ReflectiveOperationException {
    for (String option : options) {
      if (option.startsWith("-D")) {
        String[] parts = option.substring(2).split("=", 2);
        System.setProperty(parts[0], parts[1]);
      }
    }
    System.setProperty("java.class.path", classPath);
    Object runtime = ManagementFactory.getRuntimeMXBean();
    Object jvm = field(runtime.getClass(), "jvm").get(runtime);
    field(jvm.getClass(), "vmArgs").set(jvm, options);
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private void check(int result) throws IOException {
    if (result < 0) {
      throw new IOException("errno " + jnr.ffi.Runtime.getRuntime(libc).getLastError());
    }
  }
}
