package dev.coffer.app.desktop;

import static dev.coffer.fs.testing.Conditions.await;
import static dev.coffer.fs.testing.TestVaults.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.base.Refusal;
import dev.coffer.app.base.Refusal.Reason;
import dev.coffer.app.desktop.VaultView.State;
import dev.coffer.app.desktop.discovery.VaultFinder;
import dev.coffer.app.keys.UnencryptedFiles;
import dev.coffer.crypto.WrongPasswordException;
import dev.coffer.fs.check.Health;
import dev.coffer.fs.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the app makes of the folders of locked vaults. */
class VaultFolderTest {
  private Path userHome;
  private Home home;
  private Path vault;
  private VaultListModel model;

  @BeforeEach
  void makeVault(@TempDir Path temp) throws IOException {
    userHome = temp.toRealPath();
    home = new Home(userHome.resolve("state"));
    model = new VaultListModel(home);
    vault = model.editor().add(TestVaults.create(userHome.resolve("Dropbox/vault")));
  }

  private State state() {
    return FolderState.read(model.known(vault)).state();
  }

  @Test
  void onlyTheUsersOwnFilesCountAsUnencrypted() throws IOException {
    for (String name :
        List.of(
            ".DS_Store",
            "desktop.ini",
            "README-Coffer.txt",
            "vault.cryptomator.1A2B.bkup",
            "masterkey (1).cryptomator")) {
      Files.createFile(vault.resolve(name));
    }
    for (String name :
        List.of("d (1)", "coffer-xattrs-v1", ".stfolder", "lost+found", "documents")) {
      Files.createDirectory(vault.resolve(name));
    }
    // Moving a key file into its own vault would lock the user out.
    Files.copy(vault.resolve("masterkey.cryptomator"), vault.resolve("my.key"));
    Files.writeString(vault.resolve("WICHTIG.rtf"), "{\\rtf1 Cryptomator}");
    TestVaults.create(vault.resolve("inner"));
    Files.writeString(vault.resolve("letter.rtf"), "{\\rtf1 Dear Ada}");

    assertThat(UnencryptedFiles.in(vault))
        .containsExactly(vault.resolve("documents"), vault.resolve("letter.rtf"));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs symbolic links")
  void theRecoveryKeyIsSavedOnlyApartFromTheVault() throws IOException {
    RecoveryKeyFile saver = new RecoveryKeyFile(home, userHome, vault);
    Files.createSymbolicLink(userHome.resolve("link"), vault.getParent());
    Map.of(
            "Dropbox/vault/key", Reason.RECOVERY_KEY_IN_VAULT,
            "link/vault/d/key", Reason.RECOVERY_KEY_IN_VAULT,
            "Dropbox/key", Reason.RECOVERY_KEY_IN_CLOUD,
            "link/key", Reason.RECOVERY_KEY_IN_CLOUD)
        .forEach(
            (place, reason) -> {
              assertThatExceptionOfType(Refusal.class)
                  .isThrownBy(() -> saver.save(userHome.resolve(place), new byte[1]))
                  .extracting(Refusal::reason)
                  .isEqualTo(reason);
              assertThat(userHome.resolve(place)).doesNotExist();
            });

    Path disguised = Files.createSymbolicLink(userHome.resolve("key"), vault.resolve("key"));
    saver.save(disguised, new byte[1]);
    assertThat(disguised).hasSize(1);
    assertThat(vault.resolve("key")).doesNotExist();

    Files.createDirectory(userHome.resolve(".stfolder"));
    assertThatExceptionOfType(Refusal.class).isThrownBy(() -> saver.save(disguised, new byte[1]));
  }

  @Test
  void aDamagedKeyFileAndALostConfigurationAreRestored() throws IOException {
    Path keyFile = vault.resolve("masterkey.cryptomator");
    Files.copy(keyFile, vault.resolve("masterkey.cryptomator.1A2B3C4D.bkup"));
    Files.writeString(keyFile, "{");
    assertThat(state()).isEqualTo(State.KEY_FILE_LOST);
    assertThatExceptionOfType(WrongPasswordException.class)
        .isThrownBy(() -> model.keys(vault).restore("wrong"));
    assertThat(keyFile).hasContent("{");
    model.keys(vault).restore(PASSWORD);
    assertThat(state()).isEqualTo(State.LOCKED);

    Files.delete(vault.resolve("vault.cryptomator"));
    assertThat(state()).isEqualTo(State.CONFIG_LOST);
    model.keys(vault).restore(PASSWORD);
    TestVaults.unlock(vault).close();
  }

  @Test
  void aVaultOfAnOldFormatHasLostNothing() throws IOException {
    Path keyFile = vault.resolve("masterkey.cryptomator");
    Files.writeString(
        keyFile, Files.readString(keyFile).replaceFirst("\"version\": ?999", "\"version\":6"));
    Files.delete(vault.resolve("vault.cryptomator"));
    assertThat(state()).isEqualTo(State.LOCKED);
  }

  @Test
  void aKeyFileElsewhereGetsTheNewPasswordAndIsReplacedIfItIsLost() throws IOException {
    String key = model.keys(vault).recoveryKey(PASSWORD);
    Path elsewhere = Files.move(vault.resolve("masterkey.cryptomator"), userHome.resolve("key"));
    model.keys(vault).useKeyFile(elsewhere);
    model.keys(vault).changePassword(PASSWORD, "another password");
    assertThat(model.keys(vault).recoveryKey("another password")).isEqualTo(key);
    assertThat(vault.resolve("masterkey.cryptomator")).doesNotExist();

    Files.delete(elsewhere);
    assertThat(state()).isEqualTo(State.KEY_FILE_LOST);
    model.keys(vault).reset(key, PASSWORD);
    assertThat(model.known(vault).keyFile()).isNull();
    assertThat(state()).isEqualTo(State.LOCKED);
  }

  @Test
  void aQuickCheckKeepsTheCountOfAFullOneAndAClosedRunHasNoKey() throws IOException {
    Health.Watcher nobody = new Health.Watcher() {};
    model.editor().change(vault, entry -> entry.lastCheck = new KnownVault.LastCheck(0, 2));
    HealthRun run = model.hosting().healthRun(vault, PASSWORD);
    run.check(/* isQuick= */ true, nobody);
    assertThat(model.known(vault).lastCheck().damaged()).isEqualTo(2);
    run.check(/* isQuick= */ false, nobody);
    assertThat(model.known(vault).lastCheck().damaged()).isZero();

    run.close();
    assertThatExceptionOfType(IOException.class).isThrownBy(() -> run.check(true, nobody));
  }

  @Test
  void aFolderThatHangsIsReadOnceAndHoldsUpNoOther() {
    CompletableFuture<Void> storage = new CompletableFuture<>();
    AtomicInteger reads = new AtomicInteger();
    KnownVault hung = new KnownVault(userHome.resolve("hung"));
    FolderProbes probes =
        new FolderProbes(
            known -> {
              if (known.equals(hung)) {
                reads.incrementAndGet();
                storage.join();
              }
              return FolderState.read(known);
            },
            Duration.ofMinutes(10));
    Supplier<List<State>> states =
        () ->
            probes.read(List.of(hung, model.known(vault))).stream()
                .map(FolderState::state)
                .toList();

    await().until(states::get, List.of(State.WAITING, State.LOCKED)::equals);
    assertThat(states.get()).containsExactly(State.WAITING, State.LOCKED);
    assertThat(reads).hasValueLessThanOrEqualTo(1);
    storage.complete(null);
    await().until(states::get, List.of(State.MISSING, State.LOCKED)::equals);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs symbolic links")
  void theFinderSkipsWhatIsBrokenGoneHiddenOrListedTwice() throws IOException {
    Path settings =
        Files.createDirectories(userHome.resolve("AppData/Roaming/Cryptomator"))
            .resolve("settings.json");
    TestVaults.create(userHome.resolve("Dropbox/.cache/hidden"));
    Files.createSymbolicLink(userHome.resolve("Dropbox/loop"), userHome);
    VaultFinder finder = new VaultFinder(userHome, Map.of());
    for (String broken :
        List.of(
            "",
            "[",
            "{}",
            "{\"directories\":7}",
            "{\"directories\":[null,{},{\"path\":\"\\u0000\"},{\"path\":\"/gone\"}]}")) {
      Files.writeString(settings, broken);
      assertThat(finder.find()).containsExactly(new VaultFinder.Found(vault, "vault"));
    }
    Files.writeString(
        settings,
        "{\"directories\":[{\"path\":%s,\"displayName\":\"Mine\"}]}".formatted(Json.write(vault)));
    assertThat(finder.find()).containsExactly(new VaultFinder.Found(vault, "Mine"));
  }

  @Test
  void theWindowFitsAScreenAtTwiceTheScale() {
    assertThat(WindowSize.USUAL.within(720, 410)).isEqualTo(new WindowSize(720, 410, false));
    assertThat(WindowSize.SMALLEST.within(720, 410)).isEqualTo(WindowSize.SMALLEST);
    assertThat(new WindowSize(-1, 0, true).within(600, 900))
        .isEqualTo(new WindowSize(600, 400, true));
  }
}
