package dev.coffer.app.maintenance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.crypto.MasterKey;
import dev.coffer.crypto.slot.Fingerprint;
import dev.coffer.crypto.slot.KeySlot;
import dev.coffer.crypto.slot.Member;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.layers.base.Layer;
import dev.coffer.fs.slots.KeySlots;
import dev.coffer.fs.slots.KnownKeys;
import dev.coffer.fs.slots.SlotException;
import dev.coffer.fs.slots.SlotList;
import dev.coffer.fs.slots.SlotProblem;
import dev.coffer.fs.slots.VerifiedSlot;
import dev.coffer.fs.vault.VaultKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Conversion} that carries key slots over into the new vault. With a leaver,
 * the conversion is a revocation.
 *
 * <p>Any member can make a valid slot under any name, so only the slots that the user chooses are
 * carried over. They are written last, once the copy is verified: until then only the new main
 * password opens the new vault.
 */
public final class SlotTransfer implements AutoCloseable {
  private final @Nullable String leaver;
  private final Chooser chooser;
  private final List<KeySlot> toWrite = new ArrayList<>();
  private List<VerifiedSlot> leaversSlots = List.of();
  private List<VerifiedSlot> kept = List.of();
  private List<VerifiedSlot> leftBehind = List.of();
  private @Nullable KeySlots source;
  private @Nullable KeySlots target;
  private @Nullable Fingerprint newKeys;

  /** Asks the user. */
  public interface Chooser {
    /**
     * Returns those of the candidates that are to open the new vault.
     *
     * @param excluded the leaver's slots, which are not among the candidates
     */
    List<VerifiedSlot> choose(SlotList candidates, SlotList excluded) throws IOException;
  }

  /**
   * Prepares nothing yet.
   *
   * @param leaver the name or id of the slot whose holder loses access, {@link Member#MAIN} for
   *     someone who has only had the main password, or null if nobody leaves
   */
  public SlotTransfer(@Nullable String leaver, Chooser chooser) {
    this.leaver = leaver;
    this.chooser = chooser;
  }

  /**
   * Returns the settings of the vault that replaces {@code old} in a revocation.
   *
   * @param layers null for none
   */
  public static VaultSettings settingsLike(
      VaultKeys.Description old, int log2ScryptCost, @Nullable Layer layers) {
    return new VaultSettings(old.suite(), log2ScryptCost, old.shorteningThreshold(), layers);
  }

  /** The old key file's cost is not authenticated, so it may raise the new one but not lower it. */
  public static int scryptCostLike(VaultKeys.Description old, int usual) {
    return Math.max(requireNonNullElse(old.log2ScryptCost(), 0), usual);
  }

  /** Reads the old vault's slots, and has the user choose among them. */
  void choose(VaultAccess from, MasterKey key, Dialog dialog) throws IOException {
    KeySlots slots = from.keys(dialog::warn).slots(key);
    source = slots;
    SlotList all = slots.list();
    all.problems().stream().map(SlotProblem::describe).forEach(dialog::warn);
    leaversSlots = leaversSlots(slots, all);
    List<VerifiedSlot> others =
        all.slots().stream().filter(slot -> !leaversSlots.contains(slot)).toList();
    List<VerifiedSlot> chosen =
        chooser.choose(new SlotList(others, List.of()), new SlotList(leaversSlots, List.of()));
    kept = others.stream().filter(chosen::contains).toList();
    leftBehind = others.stream().filter(slot -> !chosen.contains(slot)).toList();
    requireNoKeyOfLeaver();
  }

  private List<VerifiedSlot> leaversSlots(KeySlots slots, SlotList all) throws SlotException {
    if (leaver == null || Member.isSameName(leaver, Member.MAIN)) {
      return List.of();
    }
    Set<UUID> members =
        all.matching(leaver).stream().map(slot -> slot.member().id()).collect(Collectors.toSet());
    if (members.isEmpty() && !slots.wasRemoved(leaver)) {
      throw new SlotException(
          SlotException.Cause.NO_SUCH_SLOT,
          "no key slot is or was named '%s'; 'coffer key list' shows them, and 'main' stands for someone who had the main password"
              .formatted(leaver));
    }
    return all.slots().stream().filter(slot -> members.contains(slot.member().id())).toList();
  }

  private void requireNoKeyOfLeaver() throws AppException {
    for (VerifiedSlot slot : kept) {
      for (VerifiedSlot gone : leaversSlots) {
        if (slot.label().recipient().equals(gone.label().recipient())) {
          throw new AppException(
              AppException.Kind.USAGE,
              "the key slot '%s' has the same public key as '%s'; do not keep it"
                  .formatted(slot.name(), gone.name()));
        }
      }
    }
  }

  /** Fails if the leaver may know the new main password, or could guess it from an old copy. */
  void requireUnusedPassword(VaultKeys old, char[] password) throws IOException {
    if (leaver != null
        && (old.isMainPassword(password)
            || leaversSlots.stream().anyMatch(slot -> slot.isOpenedBy(password)))) {
      throw new SlotException(
          SlotException.Cause.OLD_PASSWORD,
          "that password opens the old vault; choose one that is new");
    }
  }

  /** Makes the new slots in memory, so that a missing tool shows before the long copy. */
  void prepare(VaultAccess to, MasterKey key, Dialog dialog) throws IOException {
    KeySlots slots = to.keys(dialog::warn).slotsToChange(key);
    target = slots;
    newKeys = Fingerprint.of(key);
    Set<UUID> written = idsOf(slots.list().slots());
    if (!idsOf(kept).containsAll(written) || !idsOf(kept).containsAll(slots.drafts())) {
      throw new AppException(
          AppException.Kind.USAGE,
          to.folder()
              + " has given its keys to a slot that is no longer kept; delete it, and start again");
    }
    for (VerifiedSlot slot : kept) {
      // A slot that only some stores have got is copied, so that all hold the same file.
      List<VerifiedSlot> same = slots.list().matching(slot.id().toString());
      toWrite.add(
          written.contains(slot.id())
              ? same.get(0).content()
              : slots.cipher().carryOver(slot.content(), slot.label()));
    }
  }

  /** Writes the new slots, unless one of them has been removed or replaced during the copy. */
  void write(VaultAccess to, Dialog dialog) throws IOException {
    if (source != null && !idsOf(source.list().slots()).containsAll(idsOf(kept))) {
      throw new IOException(
          "a key slot was removed or changed during the copy; run the same command again");
    }
    for (KeySlot slot : toWrite) {
      requireNonNull(target).add(slot);
    }
    if (!toWrite.isEmpty()) {
      new KnownKeys(dialog.stateFolder(), to.folder())
          .rememberOrWarn(newKeys(), null, dialog::warn);
    }
  }

  private static Set<UUID> idsOf(List<VerifiedSlot> slots) {
    return slots.stream().map(VerifiedSlot::id).collect(Collectors.toSet());
  }

  public List<VerifiedSlot> kept() {
    return kept;
  }

  /** Returns the slots that were not chosen, without the leaver's. */
  public List<VerifiedSlot> leftBehind() {
    return leftBehind;
  }

  /** Call this once the conversion is open. */
  public Fingerprint newKeys() {
    return requireNonNull(newKeys, "the new vault is not open");
  }

  @Override
  public void close() {
    if (source != null) {
      source.close();
    }
    if (target != null) {
      target.close();
    }
  }
}
