package dev.coffer.app.registry;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.AppException.Kind;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.RealPaths;
import dev.coffer.app.base.Threads;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.registry.ControlServer.Command;
import dev.coffer.fs.history.HistoryStatus;
import dev.coffer.fs.stack.StoreMap;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.LayerStatus;
import dev.coffer.fs.volume.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One user's unlocked vaults on this machine, whichever process hosts them. */
public final class UnlockedVaults {
  private static final int LOCK_WAIT_STEP_MILLIS = 20;
  private static final int LOCK_WAIT_STEPS = 3000;

  private final HostRegistry registry;
  private final DeadHostReaper reaper;
  private final Consumer<String> warnings;

  public UnlockedVaults(Home home, Consumer<String> warnings) throws IOException {
    this(home, Frontends.installed(), warnings);
  }

  public UnlockedVaults(Home home, Frontends frontends, Consumer<String> warnings)
      throws IOException {
    this.registry = new HostRegistry(home);
    this.reaper = new DeadHostReaper(registry, frontends);
    this.warnings = warnings;
  }

  /**
   * An unlocked vault, and the problems that its host has found.
   *
   * @param layers null if the vault has none, or its host does not answer
   * @param history null if it is off and empty, or the host does not answer
   */
  public record Entry(
      VaultStatus status,
      List<Event> events,
      @Nullable LayerStatus layers,
      @Nullable HistoryStatus history) {}

  /** Lists the vaults by path, and warns of dead or unresponsive hosts. Changes nothing. */
  public List<VaultStatus> list() throws IOException {
    return withEvents(/* searches= */ false).stream().map(Entry::status).toList();
  }

  /**
   * As {@link #list}.
   *
   * @param searches whether each host is to look at its storage first
   */
  public List<Entry> withEvents(boolean searches) throws IOException {
    return entries(registry.records(warnings), searches);
  }

  /** As {@link #withEvents} with no search, but reverse views are neither listed nor asked. */
  public List<Entry> withoutReverseViews() throws IOException {
    return entries(
        registry.records(warnings).stream().filter(record -> !record.status().isReverse()).toList(),
        /* searches= */ false);
  }

  private List<Entry> entries(List<HostRecord> records, boolean searches) throws IOException {
    List<Entry> vaults = new ArrayList<>();
    for (HostRecord record : records) {
      try {
        Optional<HostMessage> reply = ask(record, searches ? Command.SEARCH : Command.STATUS);
        if (reply.isPresent()) {
          reply.get().warnings().forEach(warnings);
          // Gson gives null for a kind that only a newer host knows.
          List<Event> events =
              reply.map(HostMessage::events).orElse(List.of()).stream()
                  .filter(event -> event.kind() != null)
                  .toList();
          reply
              .map(HostMessage::status)
              .ifPresent(
                  status ->
                      vaults.add(
                          new Entry(status, events, reply.get().layers(), reply.get().history())));
        } else {
          registry
              .reread(record)
              .ifPresent(
                  last -> warnings.accept(last.describeEnd() + " ('coffer lock' clears this)"));
        }
      } catch (AppException silent) {
        // The host still holds the keys, so the vault counts as unlocked.
        warnings.accept(silent.getMessage());
        vaults.add(new Entry(record.status(), List.of(), null, null));
      }
    }
    vaults.sort(Comparator.comparing(entry -> entry.status.vault()));
    return vaults;
  }

  /** Tells whether a vault has a host, without asking that. */
  public boolean hasHost(Path realVault) throws IOException {
    return !hostsOf(realVault).isEmpty();
  }

  public Traffic trafficOf(Path realVault) throws IOException {
    return askHostOf(realVault).map(HostMessage::traffic).orElse(Traffic.NONE);
  }

  public Optional<LayerStatus> layersOf(Path realVault) throws IOException {
    return askHostOf(realVault).map(HostMessage::layers);
  }

  /** Returns nothing if history is off and empty. */
  public Optional<HistoryStatus> historyOf(Path realVault) throws IOException {
    return askHostOf(realVault).map(HostMessage::history);
  }

  /** Has the vault's hosts write their latest changes into its history, and warns if one cannot. */
  public void writeHistoryOf(Path realVault) throws IOException {
    for (HostRecord record : hostsOf(realVault)) {
      try {
        Optional<HostMessage> reply = ask(record, Command.WRITE_HISTORY);
        if (reply.isPresent()) {
          reply.get().deliver(warnings);
        }
      } catch (AppException e) {
        warnings.accept("history may lack the drive's latest changes: " + e.getMessage());
      }
    }
  }

  private Optional<HostMessage> askHostOf(Path realVault) throws IOException {
    List<HostRecord> hosts = hostsOf(realVault);
    return hosts.isEmpty() ? Optional.empty() : ask(hosts.get(0), Command.STATUS);
  }

  /**
   * Returns the records of a vault's hosts. The vault's folder is read, to find its other stores,
   * only if no record has this path.
   */
  private List<HostRecord> hostsOf(Path realVault) throws IOException {
    List<HostRecord> records = registry.records(warnings);
    boolean isKnown =
        records.stream().anyMatch(record -> record.status().vault().equals(realVault));
    List<Path> stores = isKnown ? List.of(realVault) : StoreMap.aliasesOf(realVault);
    return records.stream().filter(record -> stores.contains(record.status().vault())).toList();
  }

  /** Returns where a vault is mounted, without asking its hosts. */
  public List<Path> drivesOf(Path realVault) throws IOException {
    return hostsOf(realVault).stream()
        .map(HostRecord::status)
        .flatMap(status -> Stream.ofNullable(status.mountPoint()))
        .toList();
  }

  /** As {@link #list}, for the vault that is stored or mounted at {@code place}. */
  public List<VaultStatus> listAt(Path place) throws IOException {
    return entries(hostsAt(place), /* searches= */ false).stream().map(Entry::status).toList();
  }

  /** As {@link #listAt}, with a search for events. */
  public List<Entry> withEventsAt(Path place) throws IOException {
    return entries(hostsAt(place), /* searches= */ true);
  }

  private List<HostRecord> hostsAt(Path place) throws IOException {
    Path path = RealPaths.of(place);
    // A mount point may be a link to where the system has put the drive.
    Path unfollowed = RealPaths.ofEntry(place);
    List<HostRecord> found =
        registry.records(warnings).stream()
            .filter(
                record -> {
                  Path drive = record.status().mountPoint();
                  return path.equals(record.status().vault())
                      || path.equals(drive)
                      || unfollowed.equals(drive);
                })
            .toList();
    return found.isEmpty() ? hostsOf(path) : found;
  }

  /**
   * Waits for any host of the vault that has lost its drive and is still writing. {@code umount}
   * returns before that is done.
   */
  public void awaitLocksUnderWay(Path realVault) throws IOException {
    for (HostRecord record : registry.records(warnings)) {
      if (record.status().vault().equals(realVault) && isLocking(record)) {
        for (int i = 0; i < LOCK_WAIT_STEPS && registry.isAlive(record); i++) {
          Threads.pause(LOCK_WAIT_STEP_MILLIS);
        }
      }
    }
  }

  private boolean isLocking(HostRecord record) throws IOException {
    try {
      return ask(record, Command.STATUS).map(reply -> reply.status() == null).orElse(false);
    } catch (AppException silent) {
      return false;
    }
  }

  /**
   * Locks the vault that is stored or mounted at {@code place}, or cleans up after its dead host.
   * Returns its drives, once everything is written.
   */
  public List<VaultStatus> lock(Path place, boolean force) throws IOException {
    Path path = RealPaths.of(place);
    List<HostRecord> found = hostsAt(place);
    if (found.isEmpty()) {
      throw new AppException(
          Kind.FAILED,
          path + " is neither an unlocked vault nor its drive; 'coffer status' lists those");
    }
    // A shared vault may have several drives.
    for (HostRecord record : found) {
      lock(record, force);
    }
    return found.stream().map(HostRecord::status).toList();
  }

  /**
   * Locks every vault that can be locked, and returns the failures of the others. The newest vault
   * goes first, since it may be stored on the drive of an older one.
   */
  public List<AppException> lockAll(boolean force) throws IOException {
    return lockAll(force, status -> {});
  }

  /** As {@link #lockAll(boolean)}, and tells {@code locked} of each success. */
  public List<AppException> lockAll(boolean force, Consumer<VaultStatus> locked)
      throws IOException {
    List<AppException> failures = new ArrayList<>();
    for (HostRecord record : registry.records(warnings)) {
      try {
        lock(record, force);
        locked.accept(record.status());
      } catch (IOException e) {
        failures.add(AppException.of(e));
      }
    }
    return failures;
  }

  private void lock(HostRecord record, boolean force) throws IOException {
    boolean wasAlive = registry.isAlive(record);
    Optional<HostMessage> reply = ask(record, force ? Command.FORCE_LOCK : Command.LOCK);
    if (reply.isPresent()) {
      if (!registry.isAlive(record)) {
        // If locking failed, the reply reports that, so the record need not.
        reaper.clear(record, unused -> {});
      }
      reply.get().deliver(warnings);
      return;
    }
    Optional<HostRecord> last = reaper.clear(record, warnings);
    if (last.isPresent()) {
      if (wasAlive || last.get().failure() != null) {
        throw new AppException(Kind.FAILED, last.get().describeEnd());
      }
      warnings.accept(last.get().describeEnd());
    }
  }

  /** Returns nothing if the host is gone. */
  private Optional<HostMessage> ask(HostRecord record, Command command) throws IOException {
    if (!registry.isAlive(record)) {
      return Optional.empty();
    }
    try {
      return Optional.of(ControlClient.ask(record, command));
    } catch (IOException e) {
      // A host that is ending may close its port a moment before it releases its liveness lock.
      Threads.pause(200);
      if (!registry.isAlive(record)) {
        return Optional.empty();
      }
      throw new AppException(
          Kind.FAILED,
          "the host of %s does not answer; if that lasts, end process %s and lock again"
              .formatted(record.status().vault(), record.status().pid()),
          e);
    }
  }
}
