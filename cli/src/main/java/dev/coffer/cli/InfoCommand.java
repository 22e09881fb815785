package dev.coffer.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.coffer.app.VaultAccess;
import dev.coffer.fs.vault.VaultKeys;
import dev.coffer.fs.vault.VaultSettings;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "info",
    description = "Show a vault's format, cipher and key cost. It needs no password.",
    footer = "coffer info vault --json")
final class InfoCommand implements Callable<Integer> {
  @Mixin final VaultOptions vault = new VaultOptions();

  @Option(names = "--json", description = "Print the result as a JSON object.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    VaultKeys.Description about = vault.access(false).describe();
    String cipher = VaultSettings.nameOf(about.suite());
    Integer cost = about.log2ScryptCost();
    boolean isReadable = about.suite().opensInCryptomator();
    // Cryptomator looks for the key file only in the vault's folder.
    boolean opensInCryptomator =
        isReadable
            && new VaultAccess(vault.folder, null, false).describe().log2ScryptCost() != null;
    if (json) {
      JsonObject result = new JsonObject();
      result.addProperty("vault", vault.access(false).realFolder().toString());
      result.addProperty("format", about.format());
      result.addProperty("cipher", cipher);
      result.addProperty("chunkSize", about.suite().chunkSize());
      result.addProperty("scryptCost", cost);
      result.addProperty("shorteningThreshold", about.shorteningThreshold());
      result.add("layers", new JsonArray());
      result.addProperty("opensInCryptomator", opensInCryptomator);
      Output.json(result);
      return ExitCode.DONE;
    }
    Output.result(
        "Format:       " + about.format() + (about.format() == 7 ? " (run 'coffer upgrade')" : ""));
    Output.result("Cipher:       " + cipher + " (" + about.suite() + ")");
    Output.result("Chunk size:   " + VaultSettings.chunkSizeText(about.suite().chunkSize()));
    Output.result(
        "Key cost:     " + (cost == null ? "unknown without the key file" : "scrypt 2^" + cost));
    Output.result("Long names:   shortened above " + about.shorteningThreshold() + " characters");
    Output.result("Layers:       none");
    Output.result(
        "Cryptomator:  "
            + (opensInCryptomator
                ? "can open it"
                : isReadable ? "needs the key file in the folder" : "cannot open it"));
    return ExitCode.DONE;
  }
}
