package dev.coffer.gui.start;

import dev.coffer.app.desktop.discovery.VaultFinder;
import dev.coffer.app.desktop.discovery.VaultFinder.Found;
import dev.coffer.gui.controls.AppIcon;
import dev.coffer.gui.controls.Controls;
import dev.coffer.gui.controls.Page;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javax.inject.Inject;
import org.kordamp.ikonli.feather.Feather;

/** The welcome page, and the pages that add a new or an existing vault to the list. */
public final class StartPages {
  private final Controls controls;
  private final NewVaultPage newVault;

  @Inject
  StartPages(Controls controls, NewVaultPage newVault) {
    this.controls = controls;
    this.newVault = newVault;
  }

  /** Returns the page for an empty list. It offers the vaults that the user already has. */
  public Node welcome() {
    Page page = new Page(controls, controls.texts.get("welcome.title"), "");
    HBox pitch = Controls.row(Controls.paragraph(controls.texts.get("welcome.text")));
    pitch.getChildren().add(0, AppIcon.node(56));
    pitch.setSpacing(16);
    VBox middle = new VBox(Controls.hint(controls.texts.get("welcome.drop")));
    Button create = controls.primary("welcome.new", this::showNewVault);
    Button open = controls.button("welcome.open", this::showOpen);
    controls.tasks.runOptional(
        controls.model.editor()::findVaults,
        vaults -> {
          if (!vaults.isEmpty()) {
            create.setDefaultButton(false);
            offer(page, middle, vaults, create, open);
          }
        });
    return page.add(pitch, middle).buttons(create, open);
  }

  private void offer(Page page, VBox place, List<Found> vaults, Button... others) {
    FoundVaults found = new FoundVaults(controls, vaults);
    place.getChildren().setAll(found);
    Controls.setShown(place, true);
    Button add = controls.primary("found.add", () -> found.addTicked(page));
    List<Node> buttons = new ArrayList<>(List.of(add));
    buttons.addAll(List.of(others));
    page.buttons(buttons.toArray(Node[]::new)).focus(add);
  }

  public void showNewVault() {
    controls.navigator.show(newVault.build());
  }

  /** Shows the page that adds an existing vault, with any that are found and not in the list. */
  public void showOpen() {
    OpenPage open = new OpenPage();
    controls.tasks.runOptional(
        controls.model.editor()::findVaults,
        vaults -> {
          if (!vaults.isEmpty() && !open.hasChosen) {
            open.offer(vaults);
          }
        });
  }

  /** Adds the vaults at places that were dropped on the window. */
  public void add(List<Path> places) {
    new OpenPage().add(places);
  }

  /** The page for adding existing vaults. It shows itself. */
  private final class OpenPage {
    private final Page page = new Page(controls, controls.texts.get("open.title"), "");
    private final VBox found = new VBox();
    private boolean hasChosen;

    OpenPage() {
      Button folder =
          controls.button(
              "open.folder",
              Feather.FOLDER,
              () ->
                  controls
                      .choosers
                      .folder(page, controls.texts.get("open.title"))
                      .ifPresent(place -> add(List.of(place))));
      Button file =
          controls.button(
              "open.file",
              Feather.FILE,
              () -> add(controls.choosers.files(page, controls.texts.get("open.title"))));
      Controls.setShown(found, false);
      controls.navigator.show(
          page.text("open.text")
              .add(Controls.flow(folder, file), found)
              .buttons(controls.back("cancel"))
              .focus(folder));
    }

    void offer(List<Found> vaults) {
      StartPages.this.offer(page, found, vaults, controls.back("cancel"));
    }

    /** Adds a single vault at once, and lets the user choose among several. */
    void add(List<Path> places) {
      if (places.isEmpty()) {
        return;
      }
      hasChosen = true;
      if (places.size() > 1) {
        addOwn(places);
        return;
      }
      page.fetch(
          () -> controls.model.editor().foreignAt(places.get(0)),
          foreign ->
              foreign.ifPresentOrElse(
                  copy -> new ForeignPages(controls, newVault, copy).show(), () -> addOwn(places)),
          failure -> ForeignPages.explain(controls, page, failure));
    }

    private void addOwn(List<Path> places) {
      page.fetch(
          () -> {
            List<Found> vaults = VaultFinder.vaultsAt(places);
            if (vaults.size() == 1) {
              controls.model.editor().addAll(vaults);
            }
            return vaults;
          },
          vaults -> {
            if (vaults.size() == 1) {
              controls.navigator.goTo(vaults.get(0).folder());
            } else {
              offer(vaults);
            }
          });
    }
  }
}
