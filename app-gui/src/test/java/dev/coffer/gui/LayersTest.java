package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.desktop.KnownVault;
import dev.coffer.app.desktop.VaultListModel;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.layers.base.Layer;
import dev.coffer.gui.start.AdvancedChoices.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LayersTest extends AppFixture {
  private void beginVault() throws Exception {
    start();
    click("welcome-new");
    type("new-name", "Work");
    setNewPassword(STRONG);
    click("new-advanced");
  }

  private void addPlace(Path place) throws IOException {
    picked = Files.createDirectories(place);
    click("advanced-add");
  }

  @Test
  void theAdvancedChoicesAreWarnedOfAndReachTheVault() throws Exception {
    beginVault();
    String warning = texts.get("advanced.only_coffer");
    addPlace(userHome.resolve("Dropbox"));
    see(texts.get("spread.mirror.text"));
    assertThat(allText()).doesNotContain(warning);
    select("advanced-spread", Spread.ERASURE);
    see(warning);
    click("done");
    see(texts.get("problem.places", 1));
    addPlace(userHome.resolve("Disk"));
    select("new-cipher", CipherSuite.GCM);
    select("advanced-chunk", 4096);
    click("advanced-pad");
    click("done");
    find("new-create");
    assertThat(allText()).contains(warning, "Erasure coding, ~/Dropbox, ~/Disk");

    click("new-create");
    find("recovery-unlock");

    List<Layer> stores =
        Stream.of("Work", "Dropbox/Work", "Disk/Work")
            .<Layer>map(name -> new Layer.Folder(userHome.resolve(name)))
            .toList();
    VaultAccess made = new VaultAccess(userHome.resolve("Disk/Work"), null, false);
    assertThat(made.storeMap().orElseThrow().layer())
        .isEqualTo(new Layer.Padding(new Layer.Erasure(stores, 1)));
    assertThat(made.describe().suite()).isEqualTo(CipherSuite.GCM.withChunkSize(4096));
  }

  @Test
  void aPlaceThatIsNamedTwiceIsRefusedAndCancellingKeepsTheEarlierChoices() throws Exception {
    beginVault();
    addPlace(userHome);
    click("done");
    click("new-create");
    see(texts.get("problem.layers"));
    assertThat(userHome.resolve("Work")).doesNotExist();

    click("new-advanced");
    click("advanced-remove");
    robot.type(KeyCode.ESCAPE);
    click("new-advanced");
    find("advanced-remove");
  }

  @Test
  void aVaultThatWasUnlockedByAnotherStoreShowsOnceWithItsStoresHealth() throws Exception {
    Path first = userHome.resolve("Work");
    Path second = userHome.resolve("Dropbox/Work");
    Path third = userHome.resolve("Disk/Work");
    Layer mirror =
        new Layer.Mirror(Stream.of(first, second, third).<Layer>map(Layer.Folder::new).toList());
    new VaultListModel(home, CHEAP_KEY_COST)
        .editor()
        .create(first, CipherSuite.GCM, mirror, /* keepsHistory= */ true, PASSWORD);
    Files.move(third, userHome.resolve("away"));
    start();

    model.hosting().unlock(new KnownVault(second), PASSWORD);

    see("Mirror\nDegraded");
    assertThat(allText())
        .containsPattern("~/Dropbox/Work\nHealthy\n\\d+\\.\\d\\d s\n~/Disk/Work\nMissing");
    assertThat(model.readVaults()).hasSize(1);
    click("lock");
    find("unlock");
  }
}
