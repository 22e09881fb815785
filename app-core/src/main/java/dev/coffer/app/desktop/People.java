package dev.coffer.app.desktop;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.keys.ReadMe;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.maintenance.Conversion;
import dev.coffer.app.maintenance.KeyChanges;
import dev.coffer.app.maintenance.SlotChanges;
import dev.coffer.app.maintenance.SlotTransfer;
import dev.coffer.crypto.slot.Fingerprint;
import dev.coffer.crypto.slot.Member;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.slots.Credential;
import dev.coffer.fs.slots.VerifiedSlot;
import dev.coffer.fs.transfer.Progress;
import dev.coffer.fs.vault.VaultKeys;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The app's changes to who can open one vault. It holds the vault's key until it is closed. */
public final class People implements AutoCloseable {
  private final Home home;
  private final VaultListModel model;
  private final Path folder;
  private final HeldKey key;
  private @Nullable Conversion running;

  /**
   * A finished revocation.
   *
   * @param folder the new vault, which is in the list
   * @param damaged how many entries of the old vault could not be read
   */
  public record Revoked(Path folder, Fingerprint keys, int damaged) {}

  People(Home home, VaultListModel model, Path folder, HeldKey key) {
    this.home = home;
    this.model = model;
    this.folder = folder;
    this.key = key;
  }

  private Dialog dialog(Consumer<String> warnings) {
    return key.dialog(home, warnings);
  }

  private SlotChanges changes(Consumer<String> warnings) {
    return new SlotChanges(home, model.known(folder).accessByKey(), dialog(warnings));
  }

  private SlotChanges changes() {
    return changes(model.warningsOf(folder));
  }

  public SlotChanges.Overview list() throws IOException {
    SlotChanges.Overview found = changes().list();
    return new SlotChanges.Overview(
        found.list(), found.keys(), key.slot().map(VerifiedSlot::id).orElse(null));
  }

  public boolean hasLayers() throws IOException {
    return model.known(folder).access().storeMap().isPresent();
  }

  /** Returns the code. */
  public String invite(String name) throws IOException {
    return new String(changes().invite(name));
  }

  /** The slot needs the PIN if the token has one. */
  public void addToken(String name, Credential.Token token) throws IOException {
    changes(noPin -> {}).addToken(name, token, /* wantsPin= */ true);
  }

  public void remove(VerifiedSlot slot) throws IOException {
    changes().remove(slot.id().toString());
  }

  /**
   * Locks the vault, copies it under new keys, and adds the copy to the list. After a failure, the
   * same call goes on with the copy. {@link #stop} ends it from another thread.
   *
   * @param leaver null for someone who has no slot, or no longer has one
   * @param kept the ids of the slots to carry over
   */
  public Revoked revoke(
      @Nullable VerifiedSlot leaver,
      Set<UUID> kept,
      Path newFolder,
      String newPassword,
      Progress progress)
      throws IOException {
    KnownVault old = model.known(folder);
    VaultAccess from = old.access();
    VaultKeys.Description about = from.describe();
    int cost = SlotTransfer.scryptCostLike(about, model.editor().log2ScryptCost());
    VaultSettings settings = SlotTransfer.settingsLike(about, cost, null);
    SlotTransfer slots =
        new SlotTransfer(
            leaver == null ? Member.MAIN : leaver.id().toString(),
            (candidates, excluded) ->
                candidates.slots().stream().filter(slot -> kept.contains(slot.id())).toList());
    Consumer<String> warnings = model.warningsOf(folder);
    int damaged;
    try (Conversion conversion =
        new Conversion(home, from, VaultAccess.byPassword(newFolder), settings, slots)) {
      conversion.check(warnings);
      lock(from, warnings);
      conversion.open(dialog(warnings), new FormDialog(home, newPassword, newPassword, warnings));
      start(conversion);
      damaged = conversion.run(progress).damaged();
    }
    Path real = model.editor().add(newFolder);
    model.runOrWarn(real, () -> ReadMe.writeTo(real));
    return new Revoked(real, slots.newKeys(), damaged);
  }

  /**
   * Renames the old vault in the list and makes it read-only, so that habit saves nothing there.
   */
  public void markAsReplaced(String name) {
    model.runOrWarn(
        folder,
        () ->
            model
                .editor()
                .change(
                    folder,
                    entry -> {
                      entry.displayName = name;
                      entry.readOnly = true;
                      entry.unlocksAtStart = false;
                    }));
  }

  /** What is saved on the old drive during the copy, or after it, would miss the new vault. */
  private void lock(VaultAccess vault, Consumer<String> warnings) throws IOException {
    List<VaultView> views = model.readVaults();
    if (views.stream().anyMatch(view -> view.folder().equals(folder) && view.status() != null)) {
      model.hosting().lock(folder, false);
    }
    new KeyChanges(home, vault, dialog(warnings)).requireLocked();
  }

  private synchronized void start(Conversion conversion) throws InterruptedIOException {
    if (key.isWiped()) {
      throw new InterruptedIOException("the copy was stopped");
    }
    running = conversion;
  }

  /** Ends a revocation that is under way, and leaves a copy that can be resumed. It may block. */
  public void stop() throws IOException {
    Conversion conversion;
    synchronized (this) {
      conversion = running;
      running = null;
    }
    if (conversion != null) {
      conversion.close();
    }
  }

  @Override
  public synchronized void close() {
    key.close();
  }
}
