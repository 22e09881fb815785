package dev.coffer.app.desktop;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.Home;
import dev.coffer.app.desktop.files.Transfers;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistoryStatus;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.support.Daemons;
import dev.coffer.fs.support.IoStep;
import dev.coffer.fs.volume.LayerStatus;
import dev.coffer.fs.volume.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The model behind the desktop app: the user's list of vaults, and their current states. {@link
 * Hosting} unlocks and locks them, and {@link Browsing} gives their files.
 */
public final class VaultListModel {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Home home;
  private final Alerts alerts = new Alerts(Instant::now);
  private final FolderProbes probes = new FolderProbes(FolderState::read, PATIENCE);
  private final Executor background = Executors.newCachedThreadPool(new Daemons("coffer-vault"));
  private final SettingsFile settings;
  private final VaultListEditor editor;
  private final PasswordThrottle throttle = new PasswordThrottle(Instant::now);
  private final Hosting hosting;
  private final Browsing browsing;
  private final Transfers transfers = new Transfers(this::listedFolders);
  private final Map<Path, List<String>> notices = new ConcurrentHashMap<>();

  public VaultListModel(Home home) throws IOException {
    this(home, VaultSettings.DEFAULT.log2ScryptCost());
  }

  /** Creates a model whose new vaults get this key cost. */
  public VaultListModel(Home home, int log2ScryptCost) throws IOException {
    this(home, log2ScryptCost, Frontends.installed());
  }

  VaultListModel(Home home, int log2ScryptCost, Frontends frontends) throws IOException {
    this.home = home;
    this.settings = new SettingsFile(home);
    this.editor = new VaultListEditor(home, this, settings, log2ScryptCost);
    this.hosting = new Hosting(home, this, frontends);
    this.browsing = new Browsing(home, this);
  }

  public boolean settingsWereDamaged() {
    return settings.wasDamaged();
  }

  public Preferences preferences() {
    return settings.get().preferences();
  }

  public void setPreferences(Preferences preferences) throws IOException {
    if (preferences.startsAtLogin() != preferences().startsAtLogin()) {
      Autostart.ofUser().set(preferences.startsAtLogin());
    }
    settings.change(old -> old.with(preferences));
  }

  public WindowSize windowSize() {
    return Objects.requireNonNullElse(settings.get().window(), WindowSize.USUAL);
  }

  public void setWindowSize(WindowSize size) throws IOException {
    settings.change(old -> old.with(size));
  }

  public Alerts alerts() {
    return alerts;
  }

  public PasswordThrottle throttle() {
    return throttle;
  }

  public VaultKeyring keys(Path folder) {
    return new VaultKeyring(home, this, folder, warningsOf(folder));
  }

  void clearNotices(Path folder) {
    notices.remove(folder);
  }

  Consumer<String> warningsOf(Path folder) {
    return line ->
        notices.merge(
            folder,
            List.of(line),
            (old, more) -> Stream.concat(old.stream(), more.stream()).distinct().toList());
  }

  /**
   * Returns the listed vaults, and then any other unlocked ones. Reverse views are left out. It
   * does not wait for storage that hangs.
   */
  public List<VaultView> readVaults() throws IOException {
    Map<Path, UnlockedVaults.Entry> unlocked = new LinkedHashMap<>();
    for (var entry : new UnlockedVaults(home, warning -> {}).withoutReverseViews()) {
      if (!hosting.isStillUnlocking(entry.status())) {
        Path folder = entry.status().vault();
        VaultStatus status = hosting.statusOf(folder).orElse(entry.status());
        unlocked.put(
            folder,
            new UnlockedVaults.Entry(status, entry.events(), entry.layers(), entry.history()));
      }
    }
    for (Path folder : browsing.folders()) {
      if (!unlocked.containsKey(folder) && !hosting.hosts(folder)) {
        var unused = inBackground(folder, () -> browsing.close(folder));
      }
    }
    List<KnownVault> vaults = new ArrayList<>(settings.get().vaults());
    int listed = vaults.size();
    List<Path> folders = vaults.stream().map(KnownVault::folder).toList();
    unlocked.keySet().stream()
        .filter(folder -> !folders.contains(folder))
        .map(KnownVault::new)
        .forEach(vaults::add);
    List<FolderState> states = probes.read(vaults);
    List<VaultView> views = new ArrayList<>();
    Set<UnlockedVaults.Entry> shown = new HashSet<>();
    for (int at = 0; at < vaults.size(); at++) {
      // A layered vault may have been unlocked by the path of any of its stores.
      Optional<UnlockedVaults.Entry> entry =
          states.get(at).stores().stream()
              .filter(unlocked::containsKey)
              .findFirst()
              .map(unlocked::get);
      if (entry.map(shown::add).orElse(true) || at < listed) {
        views.add(viewOf(vaults.get(at), states.get(at), entry.orElse(null)));
      }
    }
    for (VaultView view : views) {
      alerts.observe(
          view,
          hosting.idleLock(view.folder()).filter(idle -> !idle.obstacles().isEmpty()).isPresent());
    }
    return views;
  }

  private VaultView viewOf(
      KnownVault vault, FolderState folder, UnlockedVaults.@Nullable Entry unlocked) {
    return new VaultView(
        vault,
        unlocked == null ? folder.state() : VaultView.State.UNLOCKED,
        unlocked == null ? null : unlocked.status(),
        notices.getOrDefault(vault.folder(), List.of()),
        unlocked == null ? List.of() : unlocked.events(),
        folder.unencrypted());
  }

  /** Runs a step that may hang on a vault's storage. A failure becomes a notice of that vault. */
  CompletableFuture<Void> inBackground(Path folder, IoStep step) {
    return CompletableFuture.runAsync(() -> runOrWarn(folder, step), background);
  }

  void runOrWarn(Path folder, IoStep step) {
    try {
      step.run();
    } catch (IOException e) {
      warningsOf(folder).accept(AppException.describe(e));
    }
  }

  /** Returns a vault's entry as it is now, or the defaults if the vault is not in the list. */
  public KnownVault known(Path folder) {
    return settings.get().find(folder).orElseGet(() -> new KnownVault(folder));
  }

  public VaultListEditor editor() {
    return editor;
  }

  public Hosting hosting() {
    return hosting;
  }

  public Browsing browsing() {
    return browsing;
  }

  public Traffic traffic(Path folder) throws IOException {
    return new UnlockedVaults(home, warning -> {}).trafficOf(folder);
  }

  /** Returns what is known of an unlocked vault's history. This does not hold off the idle lock. */
  public HistoryStatus historyStatus(Path folder) throws IOException {
    Optional<History> open = browsing.volumeOf(folder).flatMap(HistoryVolume::historyOf);
    return open.isPresent()
        ? open.get().status()
        : new UnlockedVaults(home, warning -> {})
            .historyOf(folder)
            .orElse(new HistoryStatus(false, 0));
  }

  /** Returns nothing unless the vault is unlocked and has layers. */
  public Optional<LayerStatus> layers(Path folder) throws IOException {
    return new UnlockedVaults(home, warning -> {}).layersOf(folder);
  }

  public Transfers transfers() {
    return transfers;
  }

  private List<Path> listedFolders() {
    return settings.get().vaults().stream().map(KnownVault::folder).toList();
  }
}
