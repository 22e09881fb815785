package dev.coffer.cli.options;

import static java.util.stream.Collectors.joining;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.keys.ForeignAccess;
import dev.coffer.app.maintenance.Conversion;
import dev.coffer.app.maintenance.SlotTransfer;
import dev.coffer.cli.term.CopyProgress;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.SignalCleanup;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.slot.SlotKind;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.slots.VerifiedSlot;
import dev.coffer.fs.transfer.VaultCopy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code convert} and {@code key revoke} share, and the copy that both make. */
public final class ConversionOptions {
  @Mixin public final LayerOptions layers = new LayerOptions();
  @Mixin public final NewPasswordOptions newPassword = new NewPasswordOptions();

  @Option(
      names = "--new-key-file",
      paramLabel = "FILE",
      description = "Keep the new vault's key file outside its folder.")
  @Nullable Path newKeyFile;

  @Mixin final KeepOptions keep = new KeepOptions();

  /**
   * Copies the vault, reports on that, and returns the exit code.
   *
   * @param leaver as {@link SlotTransfer} takes it
   * @param preface prints the command's own warnings before a new copy is begun
   */
  public int convert(
      AccessOptions access,
      Path newFolder,
      VaultSettings settings,
      @Nullable String leaver,
      Runnable preface)
      throws IOException {
    VaultOptions target = new VaultOptions();
    target.folder = newFolder;
    target.keyFile = newKeyFile;
    Dialog oldVault = access.dialog(newPassword.source());
    Optional<ForeignSettings> foreign = access.access().foreign().map(ForeignAccess::settings);
    SlotTransfer slots = new SlotTransfer(leaver, keep);
    VaultCopy.Result result;
    try (Conversion conversion =
        new Conversion(Home.ofUser(), access.access(), target.access(false), settings, slots)) {
      conversion.check(Output::warn);
      if (conversion.resumes()) {
        Output.note("Going on with the unfinished copy in " + newFolder + ".");
      } else {
        preface.run();
        LayerOptions.warnIfOnlyCofferOpensIt(settings);
      }
      conversion.open(oldVault, new NewVaultDialog(newFolder));
      SignalCleanup.closeOnSignal(conversion);
      try (CopyProgress progress = new CopyProgress(ConversionOptions::report)) {
        result = conversion.run(progress);
      }
    }
    result.losses().forEach((loss, count) -> Output.warn(describe(loss) + ": " + count));
    Output.result(
        "Files copied and verified: %s.%s"
            .formatted(
                result.files(),
                result.damaged() == 0
                    ? ""
                    : " Damaged in the old vault: " + result.damaged() + "."));
    report(slots);
    // A vault that detects no damage at all has said so when it was opened.
    foreign
        .filter(old -> old.detection() != ForeignSettings.Detection.NONE)
        .ifPresent(old -> Output.note("Note: " + old.undetectedDamage() + "."));
    Output.note(
        (foreign.isEmpty() ? "The old recovery key does not open the new vault. " : "")
            + target.recoveryOffer());
    return result.damaged() == 0 ? ExitCode.DONE : ExitCode.DAMAGE;
  }

  private static void report(SlotTransfer slots) throws IOException {
    if (!slots.kept().isEmpty()) {
      Output.result("Key slots carried over:");
      for (VerifiedSlot slot : slots.kept()) {
        Output.result("  " + KeepOptions.describe(slot));
      }
      Output.result("Tell their owners the new keys' fingerprint: " + slots.newKeys());
    }
    List<VerifiedSlot> invitations =
        slots.kept().stream().filter(slot -> slot.kind() == SlotKind.INVITATION).toList();
    if (!invitations.isEmpty()) {
      Output.warn(
          "whoever made or saw these invitations can open the new vault too: "
              + namesOf(invitations));
    }
    if (!slots.leftBehind().isEmpty()) {
      Output.warn(
          "these key slots were not kept, and do not open the new vault: "
              + namesOf(slots.leftBehind()));
    }
  }

  private static String namesOf(List<VerifiedSlot> slots) {
    return slots.stream().map(VerifiedSlot::name).collect(joining(", "));
  }

  private static void report(Path path, IOException failure) {
    Output.error(path + ": " + AppException.describe(failure));
  }

  private static String describe(VaultCopy.Loss loss) {
    return switch (loss) {
      case HARD_LINK -> "hard links that became copies, since the new storage cannot make them";
      case OWNER -> "entries that could not keep their owner or group";
      case MODE -> "entries that could not keep their mode";
      case TIME -> "entries that could not keep their time";
    };
  }

  /** The new password comes from the same flags when a copy is resumed. */
  private final class NewVaultDialog implements Dialog {
    private final Path folder;

    NewVaultDialog(Path folder) {
      this.folder = folder;
    }

    @Override
    public char[] password(boolean isNew) throws IOException {
      return newPassword.source().read(folder, isNew);
    }

    @Override
    public void warn(String message) {
      Output.warn(message);
    }
  }
}
