package dev.coffer.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.base.AppException;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.desktop.VaultView;
import dev.coffer.app.drive.DriveOptions;
import dev.coffer.app.drive.Frontends;
import dev.coffer.app.host.HostedVault;
import dev.coffer.app.host.ReverseView;
import dev.coffer.app.host.UnlockRequest;
import dev.coffer.app.host.Unlocker;
import dev.coffer.app.keys.RecoveryKey;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.fs.reverse.ReverseKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReverseViewTest extends HostingFixture {
  private Path plain;

  @BeforeEach
  void makePlainFolder() throws IOException {
    plain = Files.createDirectory(folder.resolve("plain"));
    Files.copy(vault.resolve("masterkey.cryptomator"), plain.resolve(ReverseKey.USUAL_NAME));
  }

  private HostedVault show(boolean byRecoveryKey, String... excludes) throws IOException {
    var request =
        new UnlockRequest(
            new VaultAccess(plain, null, byRecoveryKey),
            drive,
            false,
            true,
            false,
            0,
            DriveOptions.DEFAULT,
            new ReverseView(List.of(excludes), /* oneFileSystem= */ false));
    return new Unlocker(home, new Frontends(List.of(frontend))).unlock(request, this);
  }

  @Test
  void theDesktopAppListsTheVaultButNotTheView() throws IOException {
    show(false);
    unlock(vault, folder.resolve("other"));

    assertThat(unlocked.list()).extracting(VaultStatus::isReverse).containsExactly(true, false);
    assertThat(new VaultListModel(home).readVaults())
        .extracting(VaultView::folder)
        .containsExactly(vault);
    assertThat(passwordsGiven).allSatisfy(given -> assertThat(given).containsOnly('\0'));
  }

  @Test
  void onlyItsOwnRecoveryKeyOpensAView() throws IOException {
    String own = new String(new VaultAccess(vault, null, false).recoveryKey(this));
    password = new String(new VaultAccess(newVault("other"), null, false).recoveryKey(this));
    assertFails(
        AppException.Kind.WRONG_PASSWORD,
        RecoveryKey.ofAnotherVault().getMessage(),
        () -> show(true));

    password = own;
    assertThat(show(true).status().isReverse()).isTrue();
  }

  @Test
  void aGlobThatLooksLikeAnAbsolutePathGetsAWarning() throws IOException {
    show(false, plain + "/cache");

    assertThat(warnings).singleElement().asString().contains("starts at that folder's top");
  }
}
