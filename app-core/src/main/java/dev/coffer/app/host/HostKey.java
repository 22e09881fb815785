package dev.coffer.app.host;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.vault.VaultFolder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The key that a starting host will ask for. If nobody has to be asked for the password, it is
 * derived while the host starts, which takes about as long.
 */
final class HostKey implements AutoCloseable {
  private final VaultAccess vault;
  private final Dialog dialog;
  private @Nullable MasterKey key;

  /** It is kept until the host asks, since the host's own refusals come first. */
  private @Nullable IOException failure;

  HostKey(UnlockRequest request, Dialog dialog) {
    this.vault = request.vault();
    this.dialog = dialog;
  }

  /** Derives the key now, if there is a vault and the password is at hand. */
  void deriveIfPossible() {
    if (!dialog.hasCredentialAtHand()) {
      return;
    }
    VaultFolder folder;
    try {
      folder = vault.read();
    } catch (IOException noVault) {
      return; // The host makes one, opens another tool's itself, or says what is wrong.
    }
    try {
      key = vault.keyOf(folder, dialog);
    } catch (IOException e) {
      failure = e;
    }
  }

  /** Returns the key's bytes, which the caller wipes. */
  byte[] toBytes() throws IOException {
    if (failure != null) {
      throw failure;
    }
    try (MasterKey opened = key != null ? key : vault.keyOf(vault.read(), dialog)) {
      key = null;
      return opened.toBytes();
    }
  }

  @Override
  public void close() {
    if (key != null) {
      key.close();
    }
  }
}
