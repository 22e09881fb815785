package dev.coffer.cli.vault;

import com.google.gson.JsonObject;
import dev.coffer.app.base.Json;
import dev.coffer.cli.term.Output;
import dev.coffer.crypto.foreign.ForeignSettings;
import java.io.IOException;
import java.nio.file.Path;

/** What {@code info} prints for another tool's vault. */
final class ForeignInfo {
  private ForeignInfo() {}

  static void print(Path realFolder, ForeignSettings about, boolean json) throws IOException {
    boolean detectsDamage = about.detection() != ForeignSettings.Detection.NONE;
    if (json) {
      JsonObject result = new JsonObject();
      result.addProperty("vault", realFolder.toString());
      result.addProperty("tool", Json.word(about.tool()));
      result.addProperty("cipher", about.cipher());
      result.addProperty("names", about.names());
      result.addProperty("keyCost", about.keyCost());
      result.addProperty("detectsDamage", detectsDamage);
      result.addProperty("readOnly", true);
      result.addProperty("opensInCryptomator", false);
      Output.json(result);
      return;
    }
    Output.result("Made by:      " + about.tool().title());
    Output.result("Cipher:       " + about.cipher());
    Output.result("Names:        " + about.names());
    Output.result("Key cost:     " + about.keyCost());
    Output.result(
        "Damage:       " + (detectsDamage ? "detected, but " : "") + about.undetectedDamage());
    Output.result("Coffer:       only reads it; 'coffer convert' copies it into a new vault");
  }
}
