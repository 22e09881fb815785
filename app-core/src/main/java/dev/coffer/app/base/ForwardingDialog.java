package dev.coffer.app.base;

import dev.coffer.crypto.slot.Fingerprint;
import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.slots.OpenedKey;
import dev.coffer.fs.slots.UnconfirmedKeysException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A dialog that passes every call on to another. A subclass overrides the calls that it changes.
 */
public abstract class ForwardingDialog implements Dialog {
  private final Dialog inner;

  protected ForwardingDialog(Dialog inner) {
    this.inner = inner;
  }

  @Override
  public char[] password(boolean isNew) throws IOException {
    return inner.password(isNew);
  }

  @Override
  public Credential credential() throws IOException {
    return inner.credential();
  }

  @Override
  public boolean hasCredentialAtHand() {
    return inner.hasCredentialAtHand();
  }

  @Override
  public void accepted() {
    inner.accepted();
  }

  @Override
  public void opened(OpenedKey key) {
    inner.opened(key);
  }

  @Override
  public Path stateFolder() {
    return inner.stateFolder();
  }

  @Override
  public Optional<Fingerprint> expectedKeys() {
    return inner.expectedKeys();
  }

  @Override
  public void confirm(UnconfirmedKeysException keys) throws IOException {
    inner.confirm(keys);
  }

  @Override
  public void warn(String message) {
    inner.warn(message);
  }
}
