package dev.coffer.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.registry.HostMessage;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.support.Daemons;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * The main class of the process that {@link BackgroundHost} starts.
 *
 * <p>The host reads a {@link StartRequest} from standard input, and writes lines to standard
 * output. A line either asks for the vault's key, which the parent then sends as its 64 bytes, or
 * asks for a password, which it sends as a length and its chars, or says that the password was
 * accepted, or holds a {@link HostMessage}. The last message has a failure or the status. Any other
 * line comes from the JVM. If the parent is gone by the time the drive works, the vault is locked
 * again.
 */
final class HostMain implements Dialog {
  static final String ASK_KEY = "coffer-host key";
  static final String ASK_PASSWORD = "coffer-host password";
  static final String ASK_NEW_PASSWORD = "coffer-host new-password";
  static final String ACCEPTED = "coffer-host accepted";
  static final String MESSAGE = "coffer-host message ";

  private static final System.Logger LOG = System.getLogger(HostMain.class.getName());

  /**
   * What to unlock, and the folder of the user's state.
   *
   * @param endsWithParent whether to lock by force when standard input ends
   */
  record StartRequest(Path home, UnlockRequest request, boolean endsWithParent) {}

  // System.in would keep the password in its buffer, and System.out hides a broken pipe.
  private final DataInputStream in = new DataInputStream(new FileInputStream(FileDescriptor.in));
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  private HostMain() {}

  public static void main(String[] args) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> LOG.log(Level.ERROR, thread.getName() + " failed", failure));
    Runtime.getRuntime().halt(new HostMain().run());
  }

  private int run() {
    try {
      Setsid.startSession();
      byte[] request = new byte[in.readInt()];
      in.readFully(request);
      StartRequest start = Json.read(new String(request, UTF_8), StartRequest.class);
      ForegroundHost.run(
          new Home(start.home()),
          start.request(),
          this,
          status -> {
            send(HostMessage.of(status));
            if (start.endsWithParent()) {
              new Daemons("coffer-parent").newThread(this::exitAtEndOfInput).start();
            }
          });
      return 0;
    } catch (IOException | RuntimeException | Error e) {
      sendOrLog(HostMessage.of(List.of(), e), AppException.describe(e));
      return 1;
    }
  }

  /** Exiting locks the vault, as a signal does. */
  private void exitAtEndOfInput() {
    try {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException parentGone) {
      // Windows may report the end of a pipe as an error.
    }
    System.exit(0);
  }

  @Override
  public char[] password(boolean isNew) throws IOException {
    sendLine(isNew ? ASK_NEW_PASSWORD : ASK_PASSWORD);
    char[] password = new char[in.readInt()];
    for (int i = 0; i < password.length; i++) {
      password[i] = in.readChar();
    }
    return password;
  }

  /**
   * The parent opens the key file or the slot. It has the terminal for a PIN or a question, and the
   * memory of the derivation ends with it.
   */
  @Override
  public Credential credential() throws IOException {
    sendLine(ASK_KEY);
    byte[] raw = new byte[64];
    try {
      in.readFully(raw);
      return new Credential.Key(MasterKey.fromBytes(raw));
    } finally {
      Arrays.fill(raw, (byte) 0);
    }
  }

  @Override
  public void accepted() {
    try {
      sendLine(ACCEPTED);
    } catch (IOException callerGone) {
      // Announcing the drive will fail in the same way, and lock the vault again.
    }
  }

  @Override
  public void warn(String message) {
    sendOrLog(HostMessage.of(List.of(message), null), message);
  }

  /** Sends a message to the parent process or, if that has ended, writes a line to the log. */
  private void sendOrLog(HostMessage message, String logLine) {
    try {
      send(message);
    } catch (IOException callerGone) {
      LOG.log(Level.INFO, logLine);
    }
  }

  private void send(HostMessage message) throws IOException {
    sendLine(MESSAGE + Json.write(message));
  }

  private void sendLine(String line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
  }
}
