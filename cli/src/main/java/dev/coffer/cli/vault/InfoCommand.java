package dev.coffer.cli.vault;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.coffer.app.keys.ForeignAccess;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.cli.options.ForeignOptions;
import dev.coffer.cli.options.VaultOptions;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.crypto.slot.KeySlot;
import dev.coffer.crypto.slot.SlotKind;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.slots.SlotFolder;
import dev.coffer.fs.stack.LayerShapes;
import dev.coffer.fs.stack.StoreMap;
import dev.coffer.fs.vault.VaultKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "info",
    description =
        "Show a vault's format, cipher, key cost, key slots and layers. It needs no password.",
    footer = "coffer info vault --json")
public final class InfoCommand implements Callable<Integer> {
  @Mixin final VaultOptions vault = new VaultOptions();
  @Mixin final ForeignOptions foreign = new ForeignOptions();

  @Option(names = "--json", description = "Print the result as a JSON object.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    VaultAccess access = foreign.access(vault, /* byRecoveryKey= */ false);
    Optional<ForeignAccess> other = access.foreign();
    if (other.isPresent()) {
      ForeignInfo.print(access.realFolder(), other.get().settings(), json);
      return ExitCode.DONE;
    }
    VaultKeys.Description about = vault.access(false).describe();
    String cipher = VaultSettings.nameOf(about.suite());
    Integer cost = about.log2ScryptCost();
    Path folder = vault.access(false).realFolder();
    Optional<StoreMap> map = vault.access(false).storeMap();
    List<Path> readable =
        about.suite().opensInCryptomator()
            ? map.map(stores -> LayerShapes.ordinaryFolders(stores.layer())).orElse(List.of(folder))
            : List.of();
    Predicate<Path> opens =
        store ->
            readable.contains(store)
                && map.map(stores -> stores.isPresent(store)).orElse(true)
                && hasKeyFile(store);
    Optional<LayerListing> layers = map.map(stores -> new LayerListing(stores, opens));
    map.flatMap(StoreMap::expectedPlace)
        .ifPresent(
            place ->
                Output.warn(
                    "this store is recorded at %s; if it lives here now, run 'coffer relocate %s'"
                        .formatted(place, folder)));
    List<KeySlot> slots = SlotFolder.in(folder).unverifiedSlots();
    if (json) {
      JsonObject result = new JsonObject();
      result.addProperty("vault", folder.toString());
      result.addProperty("format", about.format());
      result.addProperty("cipher", cipher);
      result.addProperty("chunkSize", about.suite().chunkSize());
      result.addProperty("scryptCost", cost);
      result.addProperty("shorteningThreshold", about.shorteningThreshold());
      result.addProperty("keySlots", slots.size());
      JsonArray stack = new JsonArray();
      layers.map(LayerListing::toJson).ifPresent(stack::add);
      result.add("layers", stack);
      result.addProperty("opensInCryptomator", opens.test(folder));
      Output.json(result);
      return ExitCode.DONE;
    }
    Output.result(
        "Format:       " + about.format() + (about.format() == 7 ? " (run 'coffer upgrade')" : ""));
    Output.result("Cipher:       " + cipher + " (" + about.suite() + ")");
    Output.result("Chunk size:   " + VaultSettings.chunkSizeText(about.suite().chunkSize()));
    Output.result(
        "Key cost:     " + (cost == null ? "unknown without the key file" : "scrypt 2^" + cost));
    Output.result("Key slots:    " + describe(slots));
    Output.result("Long names:   shortened above " + about.shorteningThreshold() + " characters");
    String label = "Layers:";
    for (String line : layers.map(LayerListing::lines).orElse(List.of("none"))) {
      Output.result("%-14s%s".formatted(label, line));
      label = "";
    }
    Output.result("Cryptomator:  " + verdict(folder, readable, opens));
    return ExitCode.DONE;
  }

  private static String describe(List<KeySlot> slots) {
    Map<SlotKind, Long> counts = new EnumMap<>(SlotKind.class);
    slots.forEach(slot -> counts.merge(slot.kind(), 1L, Long::sum));
    return slots.isEmpty()
        ? "none"
        : counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey().word())
            .collect(joining(", "));
  }

  /** Cryptomator looks for the key file only in the vault's folder. */
  private static boolean hasKeyFile(Path store) {
    try {
      return VaultAccess.byPassword(store).describe().log2ScryptCost() != null;
    } catch (IOException damaged) {
      return false;
    }
  }

  private static String verdict(Path folder, List<Path> readable, Predicate<Path> opens) {
    if (readable.contains(folder)) {
      return opens.test(folder) ? "can open it" : "needs the key file in the folder";
    }
    String others = readable.stream().filter(opens).map(Path::toString).collect(joining(" and "));
    return others.isEmpty() ? "cannot open it" : "cannot open this store, but " + others;
  }
}
