package dev.coffer.app.base;

import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.slots.KeyTrust;
import dev.coffer.fs.slots.OpenedKey;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** The way in which an operation on a vault asks the user for secrets, and warns them. */
public interface Dialog extends KeyTrust {
  /**
   * Asks for the password or the recovery key. The caller first checks all that it can without the
   * secret, and wipes the result.
   *
   * @param isNew whether it is a password that the vault is about to get
   */
  char[] password(boolean isNew) throws IOException;

  /** Asks for whatever opens the vault, where any key slot will do. The caller closes it. */
  default Credential credential() throws IOException {
    return new Credential.Password(password(false));
  }

  /**
   * Tells whether {@link #credential} neither asks anybody nor uses anything up. It may then be
   * called before the checks are done.
   */
  default boolean hasCredentialAtHand() {
    return false;
  }

  /** Called when the last secret has proved to open the vault. */
  default void accepted() {}

  /** Called with the key that a credential has opened. The caller closes it afterwards. */
  default void opened(OpenedKey key) {}

  /**
   * Returns a dialog like this one that also runs {@code action} once nothing more is asked: after
   * a password is given or, without one, after the vault has been opened.
   */
  default Dialog afterPassword(Runnable action) {
    AtomicBoolean hasRun = new AtomicBoolean();
    Runnable once =
        () -> {
          if (!hasRun.getAndSet(true)) {
            action.run();
          }
        };
    return new ForwardingDialog(this) {
      @Override
      public void accepted() {
        super.accepted();
        once.run();
      }

      @Override
      public char[] password(boolean isNew) throws IOException {
        char[] password = super.password(isNew);
        once.run();
        return password;
      }

      @Override
      public void opened(OpenedKey key) {
        super.opened(key);
        once.run();
      }
    };
  }
}
