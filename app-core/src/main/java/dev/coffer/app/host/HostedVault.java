package dev.coffer.app.host;

import dev.coffer.app.base.AppException;
import dev.coffer.app.base.AppException.Kind;
import dev.coffer.app.base.Rollback;
import dev.coffer.app.drive.Drive;
import dev.coffer.app.drive.MountPoint;
import dev.coffer.app.keys.UnencryptedFiles;
import dev.coffer.app.registry.ControlServer;
import dev.coffer.app.registry.ControlServer.Command;
import dev.coffer.app.registry.HostMessage;
import dev.coffer.app.registry.HostRecord;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.foreign.base.ForeignVolume;
import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.DriveLetters;
import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.history.History;
import dev.coffer.fs.history.HistoryVolume;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A vault that this process has unlocked.
 *
 * <p>It goes from unlocked to locking to locked and never back. Locking starts only when the drive
 * ends, whatever the cause, and one thread then does all of the work. So {@link #lock} just
 * unmounts the drive and waits.
 */
public final class HostedVault implements OwnedVault {
  private static final System.Logger LOG = System.getLogger(HostedVault.class.getName());

  private final Reservation reservation;
  private final Volume volume;
  private final EventPoller eventPoller;
  private final Drive drive;
  private final ControlServer control;
  private final HostRecord record;
  private final Mount mount;

  /** Completes when the drive is gone, or has been given up. */
  private final CompletableFuture<Void> locking;

  /** Completes when the vault is free for the next unlock. */
  private final CompletableFuture<HostMessage> locked = new CompletableFuture<>();

  /** Completes when the control clients have had their replies, and the process may end. */
  private final CompletableFuture<HostMessage> finished = new CompletableFuture<>();

  private volatile @Nullable IdleLock idleLock;

  private HostedVault(
      Reservation reservation,
      Volume volume,
      ControlServer control,
      HostRecord record,
      Drive drive) {
    this.reservation = reservation;
    this.volume = volume;
    this.eventPoller =
        new EventPoller(
            volume,
            () ->
                record.status().isReverse() || volume instanceof ForeignVolume
                    ? List.of()
                    : UnencryptedFiles.in(reservation.vault()));
    this.control = control;
    this.record = record;
    this.drive = drive;
    this.mount = drive.mount();
    this.locking = mount.ended().copy();
  }

  /**
   * Mounts the drive. On success the result owns the reservation and the volume; on failure the
   * caller must close them.
   */
  static HostedVault start(
      Reservation reservation,
      Volume volume,
      Frontend frontend,
      UnlockRequest request,
      Consumer<String> warnings)
      throws IOException {
    Path vault = reservation.vault();
    Path path = reservation.mountPoint();
    MountPoint folder =
        path == null || DriveLetters.isLetter(path) ? null : MountPoint.prepare(path);
    try (Rollback rollback = new Rollback()) {
      if (folder != null) {
        rollback.add(folder::removeIfMade);
      }
      ControlServer control = new ControlServer(reservation.token());
      rollback.add(control);
      long pid = ProcessHandle.current().pid();
      VaultStatus status = new VaultStatus(vault, frontend.name(), path, pid, volume.isReadOnly());
      HostRecord planned =
          new HostRecord(
              HostRecord.VERSION,
              request.reverse() == null ? status : status.asReverse(),
              reservation.slot(),
              System.currentTimeMillis(),
              folder,
              control.port(),
              reservation.token(),
              null);
      // The record comes first, so that no kill leaves a drive that nobody knows of.
      reservation.registry().write(planned);
      rollback.add(() -> reservation.registry().remove(planned));
      Drive drive =
          Drive.create(frontend, volume, request.mountOptions(frontend, vault, path), folder);
      rollback.add(drive.mount()::forceUnmount);
      HostRecord record = planned.with(planned.status().shownAs(drive).withoutPassword());
      if (!record.equals(planned)) {
        reservation.registry().write(record);
      }
      rollback.cancel();

      HostedVault hosted = new HostedVault(reservation, volume, control, record, drive);
      drive.mount().notices().forEach(warnings);
      if (request.idleMillis() > 0) {
        hosted.lockWhenIdle(Duration.ofMillis(request.idleMillis()), warnings);
      }
      LOG.log(Level.INFO, "unlocked " + record.status());
      control.serve(hosted::answer);
      new Thread(hosted::lockWhenDriveEnds, "coffer-lock").start();
      return hosted;
    }
  }

  /** Includes the WebDAV password, if any, which {@link UnlockedVaults} never learns. */
  @Override
  public VaultStatus status() {
    return record.status().shownAs(drive);
  }

  public Optional<IdleLock> idleLock() {
    return Optional.ofNullable(idleLock);
  }

  private void lockWhenIdle(Duration limit, Consumer<String> warnings) {
    IdleLock idle = new IdleLock(limit, volume::wasUsed, () -> lock(false, unused -> {}), warnings);
    idleLock = idle;
    idle.watchUntil(locking);
  }

  @Override
  public void lock(boolean force, Consumer<String> warnings) throws AppException {
    answer(force ? Command.FORCE_LOCK : Command.LOCK).deliver(warnings);
  }

  /** Returns the volume, which the caller must not close. Locking closes it. */
  public Volume volume() {
    return volume;
  }

  /** Tells whether the lock has begun. Its end may wait for the vault's storage. */
  public boolean isLocking() {
    return locking.isDone();
  }

  @Override
  public void whenLocked(Consumer<String> notices, Runnable action) {
    var unused =
        locked.thenAccept(
            outcome -> {
              try {
                outcome.deliver(notices);
              } catch (AppException e) {
                notices.accept(e.getMessage());
              }
              action.run();
            });
  }

  /** Runs an action as soon as the drive is gone, whoever removed it. */
  void whenDriveEnds(Runnable action) {
    var unused = locking.whenComplete((done, failure) -> action.run());
  }

  /** Waits until anyone has locked the vault, and fails as {@link #lock} would have. */
  public void awaitLocked(Consumer<String> warnings) throws AppException {
    finished.join().deliver(warnings);
  }

  /** Starts locking for a process that is about to end, by force if the drive is busy. */
  void lockBeforeExit(Consumer<String> warnings) {
    try {
      try {
        mount.unmount();
      } catch (MountException busy) {
        warnings.accept("locking by force: " + describeUse(busy));
        mount.forceUnmount();
      }
    } catch (MountException | RuntimeException e) {
      locking.completeExceptionally(e);
    }
  }

  private HostMessage writeHistory() {
    try {
      History history = HistoryVolume.historyOf(volume).orElse(null);
      if (history != null && !locking.isDone()) {
        history.writeRecords();
      }
      return HostMessage.of(List.of(), null);
    } catch (IOException e) {
      return HostMessage.of(List.of(), e);
    }
  }

  private HostMessage answer(Command command) {
    if (command == Command.WRITE_HISTORY) {
      return writeHistory();
    } else if (command == Command.STATUS || command == Command.SEARCH) {
      IdleLock idle = idleLock;
      List<String> warnings = new ArrayList<>(idle == null ? List.of() : idle.obstacles());
      List<Event> events =
          new ArrayList<>(
              command == Command.SEARCH ? eventPoller.search(warnings::add) : eventPoller.poll());
      events.addAll(mount.events());
      return new HostMessage(
          warnings,
          null,
          locking.isDone() ? null : record.status().withUnencrypted(eventPoller.unencrypted()),
          volume.traffic(),
          events.isEmpty() ? null : events,
          volume.layers().orElse(null),
          HistoryVolume.historyOf(volume)
              .map(History::status)
              .filter(history -> history.isOn() || history.size() > 0)
              .orElse(null));
    }
    try {
      if (command == Command.FORCE_LOCK) {
        mount.forceUnmount();
      } else {
        mount.unmount();
      }
      return locked.join();
    } catch (DriveBusyException e) {
      String message = describeUse(e) + "; close what uses it, or lock with --force";
      return HostMessage.of(
          List.of(),
          new AppException(Kind.BUSY, message, e)
              .about(AppException.Topic.HOLDERS, busyProcesses()));
    } catch (MountException | RuntimeException e) {
      return HostMessage.of(List.of(), new AppException(Kind.FAILED, AppException.describe(e), e));
    }
  }

  /** Says why the drive could not be unmounted, and names the programs that keep it busy. */
  private String describeUse(MountException refusal) {
    String programs = busyProcesses();
    return programs.isEmpty()
        ? String.valueOf(refusal.getMessage())
        : record.status().place() + " is in use by " + programs;
  }

  private String busyProcesses() {
    return drive.busyProcesses(record.status().mountPoint());
  }

  private void lockWhenDriveEnds() {
    List<String> warnings = new ArrayList<>();
    AppException failure = awaitDriveEnd();
    if (record.status().isReverse()) {
      ReverseView.summarize(reservation.vault(), volume.events()).ifPresent(warnings::add);
    }
    try {
      volume.close();
    } catch (IOException | RuntimeException | Error e) {
      failure = failure("not everything was stored", e);
    }
    warnings.addAll(mount.closingNotices());
    LaggingStores.of(volume).warning().ifPresent(warnings::add);
    try (reservation) {
      drive.release(warnings::add);
      if (failure == null) {
        reservation.registry().remove(record);
      } else {
        // Nobody may be listening now, so the next command that looks will tell the user.
        reservation.registry().write(record.failed(failure.getMessage()));
      }
    } catch (IOException | RuntimeException e) {
      warnings.add("cannot update the host's record: " + AppException.describe(e));
    }
    // The warnings are logged too, since no client waits for an idle lock or an unmount from
    // outside.
    if (!record.status().isReverse()) {
      warnings.forEach(warning -> LOG.log(Level.WARNING, warning));
    }
    LOG.log(Level.INFO, "locked " + reservation.vault());
    locked.complete(HostMessage.of(warnings, failure));
    try {
      control.close();
    } catch (IOException e) {
      LOG.log(Level.WARNING, "cannot close the control endpoint", e);
    }
    finished.complete(locked.join());
  }

  private @Nullable AppException awaitDriveEnd() {
    try {
      locking.join();
      return null;
    } catch (CompletionException e) {
      try {
        mount.forceUnmount();
      } catch (MountException | RuntimeException stuck) {
        LOG.log(Level.WARNING, "cannot remove the failed drive", stuck);
      }
      return failure("its drive failed", e.getCause() == null ? e : e.getCause());
    }
  }

  private AppException failure(String what, Throwable cause) {
    String message =
        "%s is locked, but %s (%s); %s"
            .formatted(reservation.vault(), what, AppException.describe(cause), record.remedy());
    LOG.log(Level.ERROR, message, cause);
    return new AppException(Kind.FAILED, message, cause);
  }
}
