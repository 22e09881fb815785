package dev.coffer.app.desktop;

import dev.coffer.app.base.Home;
import dev.coffer.app.base.RealPaths;
import dev.coffer.app.keys.ReadMe;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.maintenance.Conversion;
import dev.coffer.app.maintenance.SlotTransfer;
import dev.coffer.crypto.foreign.ForeignSettings;
import dev.coffer.crypto.foreign.ForeignTool;
import dev.coffer.fs.foreign.ForeignHints;
import dev.coffer.fs.foreign.RcloneConfigFile;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.system.FileKinds;
import dev.coffer.fs.transfer.Progress;
import dev.coffer.fs.transfer.VaultCopy;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The app's copy of another tool's vault into a new vault of Coffer's. */
public final class ForeignCopy {
  private final Home home;
  private final VaultListModel model;
  private final VaultAccess source;
  private final ForeignSettings settings;
  private final List<String> remotes;
  private @Nullable Conversion running;
  private boolean isStopped;

  /**
   * What the user has entered.
   *
   * @param remote one of {@link #remotes}, or null to use {@code oldPassword}
   */
  public record Answers(
      @Nullable String remote, String oldPassword, Path newFolder, String newPassword) {
    @Override
    public String toString() {
      return "answers with passwords";
    }
  }

  /** A finished copy, whose folder is in the list of vaults. */
  public record Copied(Path folder, VaultCopy.Result result) {}

  private ForeignCopy(
      Home home, VaultListModel model, VaultAccess source, ForeignSettings settings) {
    this.home = home;
    this.model = model;
    this.source = source;
    this.settings = settings;
    remotes = settings.tool() == ForeignTool.RCLONE ? cryptRemotes() : List.of();
  }

  /** Takes a folder or a file at its top, and returns nothing unless it is another tool's vault. */
  static Optional<ForeignCopy> at(Home home, VaultListModel model, Path place) throws IOException {
    Path folder = (FileKinds.isFile(place) ? place.resolveSibling("") : place).toRealPath();
    VaultAccess source = VaultAccess.byPassword(folder);
    return source.foreign().map(found -> new ForeignCopy(home, model, source, found.settings()));
  }

  private static List<String> cryptRemotes() {
    try {
      return RcloneConfigFile.read(RcloneConfigFile.usualPlace(System.getenv())).cryptRemotes();
    } catch (IOException missingOrEncrypted) {
      return List.of(); // The user types the password then.
    }
  }

  public Path folder() {
    return source.folder();
  }

  public ForeignSettings settings() {
    return settings;
  }

  /** Returns the user's crypt remotes if the folder is rclone's, and otherwise none. */
  public List<String> remotes() {
    return remotes;
  }

  /** Copies and verifies. After a failure, the same answers go on with the copy. */
  public Copied run(Answers answers, Progress progress) throws IOException {
    VaultAccess from =
        new VaultAccess(folder(), null, false, new ForeignHints(false, answers.remote));
    VaultSettings chosen =
        new VaultSettings(
            VaultSettings.DEFAULT.suite(),
            model.editor().log2ScryptCost(),
            VaultSettings.USUAL_THRESHOLD);
    VaultAccess to = VaultAccess.byPassword(answers.newFolder);
    SlotTransfer noSlots = new SlotTransfer(null, (candidates, excluded) -> List.of());
    Consumer<String> warnings = model.warningsOf(RealPaths.of(answers.newFolder));
    VaultCopy.Result result;
    try (Conversion conversion = new Conversion(home, from, to, chosen, noSlots)) {
      conversion.check(warnings);
      // The old vault's only notice is about undetected damage, which the app says itself.
      conversion.open(
          new FormDialog(home, answers.oldPassword, "", notice -> {}),
          new FormDialog(home, answers.newPassword, answers.newPassword, warnings));
      start(conversion);
      result = conversion.run(progress);
    } finally {
      System.gc(); // Another tool's key derivation may have taken up to 1 GiB.
    }
    Path real = model.editor().add(answers.newFolder);
    model.runOrWarn(real, () -> ReadMe.writeTo(real));
    return new Copied(real, result);
  }

  private synchronized void start(Conversion conversion) throws InterruptedIOException {
    if (isStopped) {
      throw new InterruptedIOException("the copy was stopped");
    }
    running = conversion;
  }

  /** Ends the copy for good from any thread, and leaves one that can be resumed. It may block. */
  public void stop() throws IOException {
    Conversion conversion;
    synchronized (this) {
      isStopped = true;
      conversion = running;
    }
    if (conversion != null) {
      conversion.close();
    }
  }
}
