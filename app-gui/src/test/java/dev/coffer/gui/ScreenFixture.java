package dev.coffer.gui;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import dev.coffer.app.desktop.WindowSize;
import dev.coffer.gui.controls.AppIcon;
import dev.coffer.gui.controls.Texts;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.transform.Scale;
import javax.imageio.ImageIO;

/**
 * Checks that a screen fits the window, and that its controls have names. With {@code
 * -Dcoffer.screens=WIDTHxHEIGHT}, the window has that size, and each screen's picture in both
 * themes is left in {@code target/screens}. {@code -Dcoffer.languages=en,es} visits only those.
 */
abstract class ScreenFixture extends BrowserFixture {
  static final String PICTURE_SIZE = System.getProperty("coffer.screens");

  String language;

  static List<String> languages() {
    return List.of(
        System.getProperty("coffer.languages", String.join(",", Texts.LANGUAGES)).split(",", -1));
  }

  /** German has the longest texts, so it stands for the others unless pictures are wanted. */
  static List<String> longestLanguages() {
    return PICTURE_SIZE == null ? List.of("de") : languages();
  }

  static WindowSize size() {
    if (PICTURE_SIZE == null) {
      return WindowSize.SMALLEST;
    }
    String[] sides = PICTURE_SIZE.split("x", 2);
    return new WindowSize(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]), false);
  }

  void check(String screen, String id) throws IOException {
    find(id);
    if (PICTURE_SIZE != null) {
      savePicture(screen, new PrimerLight());
      savePicture(screen, new PrimerDark());
    }
    assertThat(onUi(this::flaws)).as(screen).isEmpty();
  }

  private void savePicture(String screen, Theme theme) throws IOException {
    BufferedImage picture =
        onUi(
            () -> {
              Application.setUserAgentStylesheet(theme.getUserAgentStylesheet());
              SnapshotParameters scaled = new SnapshotParameters();
              scaled.setTransform(new Scale(stage.getOutputScaleX(), stage.getOutputScaleY()));
              return AppIcon.forAwt(stage.getScene().getRoot().snapshot(scaled, null));
            });
    String name = "%s-%s-%s.png".formatted(screen, language, theme.isDarkMode() ? "dark" : "light");
    ImageIO.write(
        picture, "png", Files.createDirectories(Path.of("target/screens")).resolve(name).toFile());
  }

  /** Runs as one step on the UI thread: a label that changed since the layout is not yet drawn. */
  private List<String> flaws() {
    Parent root = stage.getScene().getRoot();
    root.applyCss();
    root.layout();
    List<String> flaws = new ArrayList<>();
    for (Node node : root.lookupAll("*").stream().filter(AppFixture::isShown).toList()) {
      // A label shows its text through a child, which gets the shortened form.
      if (node instanceof Labeled label
          && !label.getStyleClass().contains("path")
          && label.lookup(".text") instanceof javafx.scene.text.Text drawn
          && drawn.getParent() == label
          && !drawn.getText().equals(requireNonNullElse(label.getText(), ""))) {
        flaws.add("%s is drawn as '%s'".formatted(label, drawn.getText()));
      }
      if (node instanceof ButtonBase
          && node.localToScene(node.getLayoutBounds()).getMaxX() > stage.getScene().getWidth()) {
        flaws.add(node + " reaches out of the window");
      }
      if (node instanceof Button button
          && button.isDefaultButton()
          && node.getParent().getParent().getParent().getStyleClass().contains("page-footer")
          && DirectRobot.centreOf(node).getY() > stage.getScene().getHeight()) {
        flaws.add(node + " is below the window");
      }
      if ((node instanceof ButtonBase
              || node instanceof TextInputControl
              || node instanceof ComboBox)
          && requireNonNullElse(node.getAccessibleText(), "").isBlank()) {
        flaws.add(node + " has no name");
      }
    }
    return flaws;
  }
}
