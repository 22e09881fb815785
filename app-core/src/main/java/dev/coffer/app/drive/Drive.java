package dev.coffer.app.drive;

import dev.coffer.app.base.Rollback;
import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A mounted volume, and the folder at which Coffer has put it.
 *
 * @param folder null if the volume is only served, or if the system chose the drive's place
 */
public record Drive(Mount mount, @Nullable MountPoint folder) {
  /** Mounts a volume. After a failure, nothing is left mounted. */
  public static Drive create(
      Frontend frontend, Volume volume, MountOptions options, @Nullable MountPoint folder)
      throws IOException {
    volume.listAheadOfWalks();
    if (folder == null) {
      return new Drive(frontend.mount(volume, options), null);
    } else if (frontend.mountsOnFolder()) {
      return new Drive(folder.mountOver(() -> frontend.mount(volume, options)), folder);
    }
    Mount mount = frontend.mount(volume, options);
    try (Rollback rollback = new Rollback()) {
      rollback.add(mount::forceUnmount);
      String objection = "the system gives this drive no path; leave the mount point out";
      folder.linkTo(
          mount.location().orElseThrow(() -> MountPoint.refusal(folder.path(), objection)));
      rollback.cancel();
    }
    return new Drive(mount, folder);
  }

  /** Removes or write-protects the mount point, once the drive is gone. */
  public void release(Consumer<String> warnings) {
    if (folder != null) {
      folder.release(warnings);
    }
  }

  /** Names the programs that keep the drive busy, or returns an empty string if none is found. */
  public String busyProcesses(@Nullable Path mountPoint) {
    Path place = mount.location().orElse(mountPoint);
    return place == null ? "" : BusyProcesses.of(place);
  }
}
