package dev.coffer.fs.frontend;

import dev.coffer.fs.volume.Volume;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A way to show a volume as a drive, found by {@link java.util.ServiceLoader}. A frontend only
 * translates: it never locks, caches or encrypts. Making one must be cheap.
 */
public interface Frontend {
  /** Returns the name that users know it by, such as {@code fuse}. */
  String name();

  /** If not, it is neither tried nor offered, since nothing could be installed to make it run. */
  default boolean suitsThisSystem() {
    return true;
  }

  /** Returns why it cannot run here and what to install, in one line, or nothing if it can. */
  Optional<String> obstacle();

  /** Returns what it lacks here although it can run, and what to install, in one line. */
  default Optional<String> limitation() {
    return Optional.empty();
  }

  /** Returns the name and version of the installed driver, or nothing if it uses none. */
  default Optional<String> driverVersion() {
    return Optional.empty();
  }

  /** Whether it is of use without a drive. Such a frontend is the last choice. */
  default boolean isServer() {
    return false;
  }

  /**
   * Whether the system keeps plaintext from its drive on disk after the lock, where Coffer cannot
   * remove it. A vault gets such a drive only if the frontend is asked for by name.
   */
  default boolean leavesPlaintext() {
    return false;
  }

  /** If not, the system chooses the drive's place, which {@link Mount#location} then gives. */
  default boolean mountsOnFolder() {
    return true;
  }

  /** If not, it picks a place itself when it is given none. */
  default boolean needsMountPoint() {
    return mountsOnFolder();
  }

  /**
   * Whether the system may refuse its driver in a way that only a failed {@link #mount} shows. The
   * next frontend is then tried, unless this one was asked for by name.
   */
  default boolean mayBeBlocked() {
    return false;
  }

  /** Whether its driver serves only one drive in a process, or may end the process on a failure. */
  default boolean needsOwnProcess() {
    return false;
  }

  /** Whether it obeys {@link MountOptions#noExec}. */
  default boolean canForbidPrograms() {
    return false;
  }

  /** Returns once the drive works. The volume stays the caller's, to close after the mount. */
  Mount mount(Volume volume, MountOptions options) throws MountException;

  /**
   * Removes a drive of this frontend whose host has died.
   *
   * @return whether there was one at {@code mountPoint}
   */
  boolean clearDeadMount(Path mountPoint) throws MountException;

  /** Loads what {@link #mount} will need, so that this can go on beside the wait for the key. */
  default void preload() {}
}
