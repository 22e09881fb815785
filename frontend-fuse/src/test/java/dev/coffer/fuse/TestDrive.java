package dev.coffer.fuse;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A vault mounted by this process. A test must not map its files: a page fault would deadlock. */
record TestDrive(Path root, Volume volume, Mount mount) {
  static TestDrive mount(Path vault, Path mountPoint, boolean readOnly) throws Exception {
    return mount(vault, mountPoint, readOnly, /* uncached= */ false);
  }

  static TestDrive mount(Path vault, Path mountPoint, boolean readOnly, boolean uncached)
      throws Exception {
    FolderStores.preferSystemCalls(); // As a host does.
    VaultFolder folder = VaultFolder.read(vault);
    Volume volume =
        folder.unlock(
            folder.unwrap(TestVaults.password()), StateFolder.ofUser(), readOnly, uncached);
    return mount(new FuseFrontend(), volume, mountPoint, uncached);
  }

  static TestDrive mount(Frontend frontend, Volume volume, Path mountPoint) throws Exception {
    return mount(frontend, volume, mountPoint, /* uncached= */ false);
  }

  static TestDrive mount(Frontend frontend, Volume volume, Path mountPoint, boolean uncached)
      throws Exception {
    Optional<String> obstacle = frontend.obstacle();
    Shell.require(obstacle.isEmpty(), obstacle.orElse("FUSE works"));
    Path root = Files.createDirectories(mountPoint).toRealPath();
    boolean allowOther = "root".equals(System.getProperty("user.name"));
    var options = new MountOptions("vault", root, true, allowOther, uncached, null);
    volume.listAheadOfWalks(); // As a host does.
    return new TestDrive(root, volume, frontend.mount(volume, options));
  }

  /** Fails if the drive is busy, but leaves no mount behind even then. */
  void lock() throws Exception {
    try (volume) {
      try {
        mount.unmount();
      } finally {
        mount.forceUnmount();
        mount.ended().get(60, SECONDS);
      }
    }
  }
}
