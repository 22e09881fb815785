package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.app.selftest.Behaviour;
import dev.coffer.fs.testing.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Visits the screens of the self-test. */
class SelfTestScreensTest extends ScreenFixture {
  @Test
  void leavingTheSelfTestStopsItAndCleansUp() throws Exception {
    language = "de";
    List<String> earlier = selfTestFolders();
    start(Locale.GERMAN, size());
    click("help");
    click("selftest");
    check("self-test-running", "selftest-mount");
    Node rows = find("selftest-mount").getParent();
    assertThat(selfTestFolders()).isNotEqualTo(earlier);

    click("cancel");

    find("help-guide");
    until(() -> earlier.containsAll(selfTestFolders()));
    assertThat(onUi(() -> rows.lookup("#selftest-clean-up"))).as("a last result").isNull();
  }

  private static List<String> selfTestFolders() throws IOException {
    return Trees.names(Path.of(System.getProperty("java.io.tmpdir"))).stream()
        .filter(name -> name.startsWith("coffer-self-test-"))
        .toList();
  }

  /**
   * A whole run takes ten seconds, so it is made only for the pictures. A busy machine may reach
   * the app's time limit, so this does not ask that all tests pass, as {@code SelfTestIT} does.
   */
  @ParameterizedTest
  @MethodSource("languages")
  @EnabledIfSystemProperty(named = "coffer.screens", matches = ".+")
  void theSelfTestShowsEachResultAndCopiesItsReport(String language) throws Exception {
    this.language = language;
    start(Locale.forLanguageTag(language), size());
    click("help");
    click("selftest");
    check("self-test", "selftest-copy");
    click("selftest-copy");

    String report = onUi(() -> Clipboard.getSystemClipboard().getString());
    assertThat(report).containsPattern("^mount +works").containsPattern("\nfrontend +fuse\n");
    for (Behaviour behaviour : Behaviour.values()) {
      boolean works = report.matches("(?s)(.*\n)?" + behaviour.word() + " +works\n.*");
      String sentence = texts.get("selftest.works", texts.of(behaviour));
      assertThat(find("selftest-" + behaviour.word()).getAccessibleText().equals(sentence))
          .as(behaviour.word())
          .isEqualTo(works);
    }
    click("back");
    find("help-guide");
  }
}
