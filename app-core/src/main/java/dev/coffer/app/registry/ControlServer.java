package dev.coffer.app.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.coffer.app.base.Json;
import dev.coffer.app.base.Threads;
import dev.coffer.fs.support.Daemons;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/**
 * A host's control endpoint, on a loopback port.
 *
 * <p>The client sends the token and waits for a one-byte acknowledgement. It then sends a {@link
 * Command}'s name as by {@link java.io.DataOutput#writeUTF}, and reads a {@link HostMessage} as
 * JSON up to the end of the stream. Because of the acknowledgement, a host that was stalled never
 * runs the command of a client that has since timed out. /
 */
public final class ControlServer implements Closeable {
  public static final int TOKEN_LENGTH = 64;
  static final int ACK = 1;

  private static final System.Logger LOG = System.getLogger(ControlServer.class.getName());
  private static final int MAX_CLIENTS = 64;
  private static final int TIMEOUT_MILLIS = 2000;

  /** What a client can ask for. */
  public enum Command {
    STATUS,
    /** The status, after a search for events. */
    SEARCH,
    /** Writes the records of history that are still in memory. */
    WRITE_HISTORY,
    LOCK,
    FORCE_LOCK
  }

  private final byte[] token;
  private final ServerSocket listener;
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          1 + MAX_CLIENTS,
          TIMEOUT_MILLIS,
          MILLISECONDS,
          new SynchronousQueue<>(),
          new Daemons("coffer-control"));

  /** Binds a free port. Connections wait in its backlog until {@link #serve} is called. */
  public ControlServer(String token) throws IOException {
    this.token = token.getBytes(UTF_8);
    this.listener = new ServerSocket(0, MAX_CLIENTS, InetAddress.getLoopbackAddress());
  }

  public int port() {
    return listener.getLocalPort();
  }

  public void serve(Function<Command, HostMessage> host) {
    threads.execute(
        () -> {
          while (!listener.isClosed()) {
            try {
              admit(listener.accept(), host);
            } catch (IOException e) {
              pauseAfter(e);
            }
          }
        });
  }

  private void admit(Socket client, Function<Command, HostMessage> host) throws IOException {
    try {
      threads.execute(() -> answer(client, host));
    } catch (RejectedExecutionException tooMany) {
      client.close();
    }
  }

  /** An accept most likely fails for lack of descriptors, so an immediate retry would too. */
  private void pauseAfter(IOException failure) {
    if (!listener.isClosed()) {
      LOG.log(Level.WARNING, "cannot accept a control connection: " + failure);
      Threads.pause(TIMEOUT_MILLIS);
    }
  }

  private void answer(Socket client, Function<Command, HostMessage> host) {
    try (client) {
      client.setSoTimeout(TIMEOUT_MILLIS);
      DataInputStream in = new DataInputStream(client.getInputStream());
      if (MessageDigest.isEqual(token, in.readNBytes(TOKEN_LENGTH))) {
        client.getOutputStream().write(ACK);
        HostMessage reply = host.apply(Command.valueOf(in.readUTF()));
        client.getOutputStream().write(Json.write(reply).getBytes(UTF_8));
      }
    } catch (IOException | IllegalArgumentException e) {
      LOG.log(Level.DEBUG, "dropped a control connection: " + e);
    }
  }

  /** Stops listening, and gives the replies that are under way time to go out. */
  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
    try {
      threads.awaitTermination(TIMEOUT_MILLIS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
