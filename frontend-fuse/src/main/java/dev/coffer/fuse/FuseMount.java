package dev.coffer.fuse;

import static java.util.Objects.requireNonNull;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.support.Timeouts;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.kernel.Session;
import dev.coffer.fuse.kernel.WorkerPool;
import dev.coffer.fuse.mount.Device;
import dev.coffer.fuse.mount.LinuxMounts;
import dev.coffer.fuse.mount.MountTable;
import dev.coffer.fuse.mount.Mounter;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A mounted drive that is served through the kernel's FUSE protocol. */
final class FuseMount implements Mount {
  private static final System.Logger LOG = System.getLogger("dev.coffer.fuse");
  private static final int INIT_TIMEOUT_SECONDS = 30;

  private final Mounter mounter;
  private final MountTable.Row row;
  private final Device device;
  private final CompletableFuture<Void> ended;

  private FuseMount(Mounter mounter, MountTable.Row row, Device device, WorkerPool workers) {
    this.mounter = mounter;
    this.row = row;
    this.device = device;
    this.ended = workers.ended.whenComplete((unused, failure) -> clearIfDead());
  }

  static FuseMount start(Mounter mounter, Volume volume, MountOptions options)
      throws MountException {
    Path mountPoint = requireNonNull(options.mountPoint());
    int descriptor = mounter.mount(mountPoint, volume.isReadOnly(), options);
    Device device = null;
    try {
      device = new Device(descriptor);
      Session session = new Session(volume, options, device::notify);
      WorkerPool workers = new WorkerPool(device, session);
      workers.start();
      Optional<MountTable.Row> row = MountTable.read().driveAt(mountPoint);
      boolean initialized =
          session
              .initialized
              .completeOnTimeout(false, INIT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
              .join();
      if (!initialized || row.isEmpty()) {
        throw new MountException(
            "the kernel did not start the drive; it needs Linux 3.15 or later");
      }
      return new FuseMount(mounter, row.get(), device, workers);
    } catch (MountException e) {
      if (device != null) {
        device.end();
      }
      mounter.detach(mountPoint);
      throw e;
    }
  }

  @Override
  public synchronized void unmount() throws MountException {
    if (device.hasEnded()) {
      return;
    }
    Optional<Path> folder = folder();
    if (folder.isPresent()) {
      LinuxMounts.unmount(mounter, folder.get());
    } else if (!Timeouts.endsWithin(ended, Duration.ofSeconds(1))) {
      throw new DriveBusyException("the drive was unmounted, but a program still has it open");
    }
    // A sandbox may keep a copy of the mount, and with it the connection.
    device.end();
  }

  @Override
  public synchronized void forceUnmount() throws MountException {
    try {
      Optional<Path> folder = device.hasEnded() ? Optional.empty() : folder();
      if (folder.isPresent()) {
        LinuxMounts.writeOutMappedFiles(folder.get());
        mounter.detach(folder.get());
      }
    } catch (DriveBusyException covered) {
      LOG.log(Level.WARNING, "Left a dead mount behind: " + covered.getMessage());
    }
    device.end();
  }

  /** Returns the current mount point. Unmounting an outdated path could hit another mount. */
  private Optional<Path> folder() throws MountException {
    MountTable table = MountTable.read();
    Optional<MountTable.Row> current = table.current(row);
    Optional<Path> folder = current.map(found -> Path.of(found.mountPoint()));
    if (folder.isPresent() && !table.driveAt(folder.get()).equals(current)) {
      throw new DriveBusyException("another file system is mounted on top of " + folder.get());
    }
    return folder;
  }

  /** Detaches the mount that is left when the connection was aborted, or closed by this process. */
  private void clearIfDead() {
    try {
      Optional<Path> folder = folder();
      if (folder.isPresent() && FuseFrontend.isDead(folder.get())) {
        mounter.detach(folder.get());
      }
    } catch (MountException e) {
      LOG.log(Level.WARNING, "Left a dead mount behind: " + e.getMessage());
    }
  }

  @Override
  public CompletableFuture<Void> ended() {
    return ended.copy();
  }
}
