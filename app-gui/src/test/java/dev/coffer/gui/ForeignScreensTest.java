package dev.coffer.gui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.KnownForeignVaults;
import java.nio.file.Files;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Visits the screens that copy another tool's vault. */
class ForeignScreensTest extends ScreenFixture {
  @ParameterizedTest
  @MethodSource("longestLanguages")
  void anotherToolsVaultIsCopiedOnPagesThatFit(String language) throws Exception {
    this.language = language;
    start(Locale.forLanguageTag(language), size());
    picked = Files.createDirectory(userHome.resolve("Future"));
    Files.createFile(picked.resolve("vault.uvf"));
    click("welcome-open");
    click("open-folder");
    see("Unified Vault Format");
    check("foreign-unsupported", "open-folder");
    picked = KnownForeignVaults.rclone(userHome.resolve("Dropbox/Papers"));
    Files.createFile(picked.resolve("stray"));
    click("open-folder");
    check("foreign", "foreign-go");
    type("foreign-password", "wrong");
    setNewPassword(STRONG);
    click("foreign-go");
    see(texts.get("foreign.wrong"));
    type("foreign-password", KnownForeignVaults.RCLONE_PASSWORD);
    click("foreign-go");
    see(texts.count("foreign.copied", 1));
    see(texts.count("foreign.damaged", 1));
    check("foreign-done", "next");
    click("next");
    click("recovery-safe");
    click("recovery-unlock");
    find("lock");
    assertThat(drive().resolve("a")).hasContent("hi");
  }
}
