package dev.coffer.app.desktop;

import static dev.coffer.fs.testing.Conditions.await;
import static dev.coffer.fs.testing.TestVaults.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.FakeFrontend;
import dev.coffer.app.base.Home;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.fs.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The app with a driver that needs a process for each vault, as FUSE-T does. The app sees a fake
 * named {@code webdav}, and its child runs the real server, which mounts nothing.
 */
@Tag("slow")
@Timeout(400)
class ChildHostTest {
  private final List<String> warnings = new ArrayList<>();
  private Home home;
  private Path vault;
  private VaultListModel model;
  private UnlockedVaults unlocked;

  @BeforeEach
  void addVault(@TempDir Path temp) throws IOException {
    home = new Home(temp.toRealPath().resolve("state"));
    unlocked = new UnlockedVaults(home, warnings::add);
    model = newModel(home);
    vault = model.editor().add(TestVaults.create(temp.toRealPath().resolve("vault")));
    model.editor().change(vault, entry -> entry.frontend = "webdav");
  }

  @AfterEach
  void lockAll() throws IOException {
    unlocked.lockAll(true);
  }

  private static VaultListModel newModel(Home home) throws IOException {
    FakeFrontend frontend = new FakeFrontend();
    frontend.name = "webdav";
    frontend.needsOwnProcess = true;
    return new VaultListModel(home, 2, new Frontends(List.of(frontend)));
  }

  @Test
  void theAppBrowsesTheVaultAndLocksItAsItsOwn() throws IOException {
    long pid = model.hosting().unlock(model.known(vault), PASSWORD).pid();
    assertThat(pid).isNotEqualTo(ProcessHandle.current().pid());
    assertThat(model.hosting().hostsAny()).isTrue();
    assertThat(model.browsing().browser(vault)).isPresent();

    // Quitting, sleep and the screen lock all call this.
    model.hosting().lockHosted(true);

    assertThat(unlocked.list()).isEmpty();
    assertThat(model.hosting().hostsAny()).isFalse();
    assertThat(model.browsing().browser(vault)).isEmpty();
    assertThat(model.hosting().healthRun(vault)).isEmpty();
  }

  @Test
  void theAppDropsItsKeysWhenSomeoneElseLocksTheVault() throws IOException {
    model.hosting().unlock(model.known(vault), PASSWORD);

    unlocked.lock(vault, false);

    await().until(() -> !model.hosting().hostsAny() && model.browsing().browser(vault).isEmpty());
    assertThat(model.hosting().healthRun(vault)).isEmpty();
  }

  @Test
  void theVaultLocksWhenTheAppEndsWithoutLockingIt() throws Exception {
    Process app =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                CrashingApp.class.getName(),
                home.folder().toString(),
                vault.toString())
            .inheritIO()
            .start();
    assertThat(app.waitFor()).isEqualTo(CrashingApp.CODE);

    await().until(() -> !unlocked.hasHost(vault));
  }

  /** Unlocks a vault, and ends without running any shutdown hook. */
  static final class CrashingApp {
    static final int CODE = 42;

    private CrashingApp() {}

    public static void main(String[] args) throws IOException {
      VaultListModel model = newModel(new Home(Path.of(args[0])));
      model.hosting().unlock(model.known(Path.of(args[1])), PASSWORD);
      Runtime.getRuntime().halt(CODE);
    }
  }
}
