package dev.coffer.app.maintenance;

import static java.util.Objects.requireNonNull;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.AppException.Kind;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.ForwardingDialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.RealPaths;
import dev.coffer.app.base.Rollback;
import dev.coffer.app.host.LaggingStores;
import dev.coffer.app.keys.ForeignAccess;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.crypto.MasterKey;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.layers.base.Layer;
import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.stack.StoreMap;
import dev.coffer.fs.transfer.Progress;
import dev.coffer.fs.transfer.VaultCopy;
import dev.coffer.fs.vault.UnfinishedMark;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies a vault, Coffer's or another tool's, into a new one, or resumes such a copy. */
public final class Conversion implements Closeable {
  private final Home home;
  private final VaultAccess from;
  private final VaultAccess to;
  private final VaultSettings settings;
  private final SlotTransfer slots;
  private final Rollback held = new Rollback();

  private @Nullable Opened opened;
  private @Nullable VaultCopy copy;
  private boolean isClosed;

  private record Opened(Volume source, MasterKey targetKey, UnfinishedMark mark, Dialog dialog) {}

  public Conversion(
      Home home, VaultAccess from, VaultAccess to, VaultSettings settings, SlotTransfer slots) {
    this.slots = slots;
    held.add(slots::close);
    this.home = home;
    this.from = from;
    this.to = to;
    this.settings = settings;
  }

  /** Makes every check that needs no password. Writes nothing. */
  public void check(Consumer<String> warnings) throws IOException {
    if (from.foreign().isEmpty()) {
      from.read();
    }
    requireApart(warnings);
    if (!resumes()) {
      to.requireVacant(settings);
    } else if (!hasSameSettings()) {
      throw new AppException(
          Kind.USAGE,
          to.folder()
              + " was begun with other options; give those that 'coffer info' shows, or choose another folder");
    }
  }

  public boolean resumes() {
    return UnfinishedMark.isIn(to.folder());
  }

  private boolean hasSameSettings() throws IOException {
    return to.describe().suite().equals(settings.suite())
        && to.storeMap().map(StoreMap::layer).equals(Optional.ofNullable(settings.layers()));
  }

  private void requireApart(Consumer<String> warnings) throws IOException {
    List<Path> old = new ArrayList<>(from.stores());
    old.addAll(new UnlockedVaults(home, warnings).drivesOf(from.realFolder()));
    List<Path> written = new ArrayList<>(List.of(to.folder()));
    Optional.ofNullable(settings.layers()).map(Layer::folders).ifPresent(written::addAll);
    Optional.ofNullable(to.keyFile()).ifPresent(written::add);
    for (Path place : written) {
      Path real = RealPaths.of(place);
      if (old.stream().anyMatch(real::startsWith)) {
        throw new AppException(
            Kind.USAGE,
            place + " is the old vault, or lies in its folder or drive; choose a place outside it");
      }
    }
  }

  /** Asks for both passwords, and makes the new vault unless it is there. */
  public void open(Dialog oldVault, Dialog newVault) throws IOException {
    Optional<ForeignAccess> foreign = from.foreign();
    if (foreign.isPresent()) {
      FolderStores.preferSystemCalls();
      ForeignVolume source = foreign.get().unlock(oldVault);
      held.add(source::close);
      source.notices().forEach(oldVault::warn);
      System.gc(); // Gives back the memory of the key derivation, up to 1 GiB.
      try (MasterKey identity = source.identity()) {
        openTarget(source, identity, newVault, newVault);
      }
      return;
    }
    VaultFolder folder = from.read();
    from.checkUnfinishedCopy(oldVault, /* readOnly= */ true);
    VaultAccess.warmUp(folder.suite());
    try (MasterKey sourceKey = from.keyOf(folder, oldVault)) {
      Volume source = unlock(from, sourceKey, oldVault, /* readOnly= */ true);
      held.add(source::close);
      slots.choose(from, sourceKey, oldVault);
      openTarget(source, sourceKey, newVault, refusingOldPasswords(newVault));
    }
  }

  /** {@code newMain} asks for the new vault's main password. */
  private void openTarget(Volume source, MasterKey sourceKey, Dialog newVault, Dialog newMain)
      throws IOException {
    VaultAccess.warmUp(settings.suite());
    MasterKey key;
    UnfinishedMark mark;
    if (resumes()) {
      mark = claim(sourceKey);
      key = keyToResume(newMain);
      held.add(key::close);
    } else {
      key = to.createAndOpen(settings, newMain, () -> UnfinishedMark.put(to.folder(), sourceKey));
      held.add(key::close);
      mark = claim(sourceKey);
    }
    slots.prepare(to, key, newVault);
    opened = new Opened(source, key, mark, newVault);
  }

  private Dialog refusingOldPasswords(Dialog newVault) {
    return new ForwardingDialog(newVault) {
      @Override
      public char[] password(boolean isNew) throws IOException {
        char[] password = super.password(isNew);
        try {
          slots.requireUnusedPassword(from.keys(this::warn), password);
          return password;
        } catch (IOException e) {
          Arrays.fill(password, '\0');
          throw e;
        }
      }
    };
  }

  /**
   * Takes only the main password. Anyone with the old keys can mark a vault of their own as an
   * unfinished copy, and carry the user's key slot over into it.
   */
  private MasterKey keyToResume(Dialog newVault) throws IOException {
    VaultFolder target = to.read();
    char[] password = newVault.password(false);
    try {
      return target.unwrap(password);
    } finally {
      Arrays.fill(password, '\0');
    }
  }

  private UnfinishedMark claim(MasterKey sourceKey) throws IOException {
    UnfinishedMark mark = UnfinishedMark.claim(to.folder());
    if (mark == null) {
      throw new AppException(
          Kind.BUSY, "another 'coffer convert' is writing to " + to.folder() + "; wait for it");
    }
    held.add(mark);
    if (!mark.fits(sourceKey)) {
      throw new IOException(
          to.folder() + " is not a copy of this vault; choose a missing or empty folder");
    }
    return mark;
  }

  /** Copies the files and syncs them, and then unlocks the new vault again to verify them. */
  public VaultCopy.Result run(Progress progress) throws IOException {
    Opened both = requireNonNull(opened, "the vaults are not open");
    VaultCopy running = new VaultCopy(both.source, progress);
    boolean isWhole;
    Volume written = unlockTarget(both, running, /* readOnly= */ false);
    // Closing makes the last changes durable. If it fails, the new vault stays marked as
    // unfinished.
    try (written) {
      isWhole = running.writeTo(written);
    }
    LaggingStores.of(written).warning().ifPresent(both.dialog::warn);
    if (isWhole) {
      try (Volume target = unlockTarget(both, running, /* readOnly= */ true)) {
        isWhole = running.verify(target);
      }
    }
    if (!isWhole) {
      throw new IOException(
          "the copy is unfinished; see to what is reported above, and run the same command again");
    }
    finish(both);
    return running.result();
  }

  private synchronized void finish(Opened both) throws IOException {
    if (isClosed) {
      throw new InterruptedIOException("the copy was stopped");
    }
    slots.write(to, both.dialog);
    both.mark.remove();
  }

  private synchronized Volume unlockTarget(Opened both, VaultCopy running, boolean readOnly)
      throws IOException {
    if (isClosed) {
      throw new InterruptedIOException("the copy was stopped");
    }
    copy = running;
    Volume target = unlock(to, both.targetKey, both.dialog, readOnly);
    held.add(target::close);
    return target;
  }

  private Volume unlock(VaultAccess vault, MasterKey key, Dialog dialog, boolean readOnly)
      throws IOException {
    Volume volume =
        vault.read().unlock(key, home.folder(), readOnly, /* shared= */ false, dialog::warn);
    return vault.checkOpened(volume, dialog, readOnly);
  }

  /**
   * Closes both vaults. Called from another thread, it stops {@link #run} and leaves a copy that
   * can be resumed.
   */
  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    if (copy != null) {
      copy.abandon();
    }
    held.close();
  }
}
