package dev.coffer.cli;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.drive.DriveOptions;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.host.HostedVault;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.host.Unlocker;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.HostMessage;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.cli.term.Output;
import dev.coffer.fs.frontend.Frontend;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.linux.FolderStores;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the classes that the commands use, so that the launcher can archive them. It works on a
 * throwaway vault in the folder that it is given, and mounts nothing.
 */
final class CdsTrainingRun {
  private static final Pattern DRIVE_CLASS =
      Pattern.compile("(dev/coffer/(app/host|fuse|fuse/(kernel|mount|common))/[\\w$]+)\\.class");

  private CdsTrainingRun() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path scratch = Path.of(args[0]);
    Path vault = scratch.resolve("vault");
    char[] password = "training".toCharArray();
    VaultSettings usual = VaultSettings.DEFAULT;
    VaultFolder.create(
        vault, password, new VaultSettings(usual.suite(), 4, usual.shorteningThreshold()));
    Path secret = Files.writeString(scratch.resolve("secret"), new String(password));
    Path tree = Files.createDirectory(scratch.resolve("tree"));
    Files.copy(secret, tree.resolve("file"));
    Main.execute("put", vault.toString(), tree.toString(), "/", "--password-file=" + secret);
    FolderStores.preferSystemCalls();
    Main.execute("get", vault.toString(), "/", tree.toString(), "--password-file=" + secret);

    Home home = new Home(scratch.resolve("home"));
    host(home, vault, password);
    loadDriveClasses();

    Main.execute("unlock", "--help");
    Main.execute("lock");
    ServiceLoader.load(Frontend.class).forEach(Frontend::preload);
    new UnlockedVaults(home, Output::warn).list();
    Output.json(new VaultStatus(vault, "none", scratch, 0, false).toJson());
  }

  /** Unlocks and locks as a host does, with the messages that it exchanges with its parent. */
  private static void host(Home home, Path vault, char[] password) throws IOException {
    var drive = new DriveOptions(null, /* allowOther= */ false, /* directIo= */ false, null);
    Path mountPoint = vault.resolveSibling("drive");
    var request =
        new UnlockRequest(VaultAccess.byPassword(vault), mountPoint, false, false, false, 0, drive);
    Dialog dialog =
        new Dialog() {
          @Override
          public char[] password(boolean isNew) {
            return password.clone();
          }

          @Override
          public void warn(String message) {
            Output.warn(message);
          }
        };
    HostedVault hosted =
        new Unlocker(home, new Frontends(List.of(new NoDrive())))
            .unlock(Json.read(Json.write(request), UnlockRequest.class), dialog);
    Json.read(Json.write(HostMessage.of(hosted.status())), HostMessage.class);
    new UnlockedVaults(home, Output::warn).lock(vault, false);
    hosted.awaitLocked(Output::warn);
    ManagementFactory.getRuntimeMXBean().getInputArguments();
  }

  /** Loads, and does not initialise, the classes that only a real drive would use. */
  private static void loadDriveClasses() throws IOException, ClassNotFoundException {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        Matcher name = DRIVE_CLASS.matcher(entry.getName());
        if (name.matches()) {
          Class.forName(name.group(1).replace('/', '.'), false, Main.class.getClassLoader());
        }
      }
    }
  }

  /** A frontend that shows nothing. */
  private static final class NoDrive implements Frontend, Mount {
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    @Override
    public String name() {
      return "none";
    }

    @Override
    public Optional<String> obstacle() {
      return Optional.empty();
    }

    @Override
    public Mount mount(Volume volume, MountOptions options) {
      return this;
    }

    @Override
    public boolean clearDeadMount(Path mountPoint) {
      return false;
    }

    @Override
    public void unmount() {
      ended.complete(null);
    }

    @Override
    public void forceUnmount() {
      unmount();
    }

    @Override
    public CompletableFuture<Void> ended() {
      return ended;
    }
  }
}
