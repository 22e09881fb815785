package dev.coffer.cli.drive;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import dev.coffer.app.base.Home;
import dev.coffer.app.base.Json;
import dev.coffer.app.keys.UnencryptedFiles;
import dev.coffer.app.registry.UnlockedVaults;
import dev.coffer.app.registry.VaultStatus;
import dev.coffer.cli.term.EventAdvice;
import dev.coffer.cli.term.ExitCode;
import dev.coffer.cli.term.Output;
import dev.coffer.cli.term.Sizes;
import dev.coffer.fs.history.HistoryStatus;
import dev.coffer.fs.volume.Event;
import dev.coffer.fs.volume.LayerStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description =
        "List the vaults that you have unlocked, with their stores, conflicts and damage.",
    footer = {"coffer status --json", "coffer status ~/Dropbox/vault >/dev/null && echo unlocked"})
public final class StatusCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "VAULT|MOUNTPOINT",
      description = "List only this vault, and exit with 1 unless it is unlocked.")
  @Nullable Path place;

  @Option(names = "--json", description = "Print the result as a JSON array.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    UnlockedVaults all = new UnlockedVaults(Home.ofUser(), Output::warn);
    List<UnlockedVaults.Entry> vaults =
        place == null ? all.withEvents(/* searches= */ true) : all.withEventsAt(place);
    if (json) {
      Output.json(Json.arrayOf(vaults, StatusCommand::vaultJson));
    } else if (vaults.isEmpty()) {
      Output.tellUser(place == null ? "No vault is unlocked." : place + " is not unlocked.");
    } else {
      for (UnlockedVaults.Entry vault : vaults) {
        Output.result(describe(vault.status()));
        if (vault.layers() != null) {
          printLayers(vault.layers(), "  ");
        }
        HistoryStatus history = vault.history();
        if (history != null) {
          Output.result(
              "  history: " + (history.isOn() ? "on, " : "off, ") + Sizes.text(history.size()));
        }
        for (Event event : vault.events()) {
          Output.result(
              "  %s: %s: %s"
                  .formatted(Json.word(event.kind()), event.path(), EventAdvice.of(event.kind())));
        }
        for (Path file : requireNonNullElse(vault.status().unencrypted(), List.<Path>of())) {
          Output.result("  " + UnencryptedFiles.describe(file));
        }
      }
    }
    return place != null && vaults.isEmpty() ? ExitCode.FAILED : ExitCode.DONE;
  }

  private static JsonObject vaultJson(UnlockedVaults.Entry vault) {
    JsonObject json = vault.status().toJson();
    if (!vault.events().isEmpty()) {
      json.add("events", Json.arrayOf(vault.events(), StatusCommand::eventJson));
    }
    HistoryStatus history = vault.history();
    if (history != null) {
      JsonObject member = new JsonObject();
      member.addProperty("on", history.isOn());
      member.addProperty("size", history.size());
      json.add("history", member);
    }
    if (vault.layers() != null) {
      json.add("layers", Json.arrayOf(List.of(vault.layers()), StatusCommand::layerJson));
    }
    return json;
  }

  private static JsonObject eventJson(Event event) {
    JsonObject json = new JsonObject();
    json.addProperty("kind", Json.word(event.kind()));
    json.addProperty("path", event.path());
    return json;
  }

  private static JsonObject layerJson(LayerStatus layer) {
    JsonObject json = new JsonObject();
    json.addProperty("kind", layer.kind());
    json.addProperty("health", healthOf(layer));
    json.addProperty("seconds", layer.seconds());
    if (layer.folder() != null) {
      json.addProperty("folder", layer.folder().toString());
    } else {
      json.add("members", Json.arrayOf(layer.members(), StatusCommand::layerJson));
    }
    return json;
  }

  private static void printLayers(LayerStatus layer, String indent) throws IOException {
    Object name = requireNonNullElse(layer.folder(), layer.kind());
    Output.result(
        String.format(
            Locale.ROOT, "%s%s: %s, %.2f s", indent, name, healthOf(layer), layer.seconds()));
    for (LayerStatus member : layer.members()) {
      printLayers(member, indent + "  ");
    }
  }

  /** Gson gives null for a state that only a newer host knows. */
  private static String healthOf(LayerStatus layer) {
    return Json.word(requireNonNullElse(layer.health(), LayerStatus.State.DEGRADED));
  }

  private static String describe(VaultStatus status) {
    return "%s at %s (%s%s, pid %s)"
        .formatted(
            status.vault(),
            status.place(),
            status.frontend(),
            status.isReverse() ? ", reverse" : status.readOnly() ? ", read-only" : "",
            status.pid());
  }
}
