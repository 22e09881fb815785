package dev.coffer.fs.foreign;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.rclone.RcloneConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The user's {@code rclone.conf}. */
public final class RcloneConfigFile {
  private RcloneConfigFile() {}

  /** Returns the first of rclone's usual places that has the file, or else the most usual. */
  public static Path usualPlace(Map<String, String> environment) {
    String named = environment.getOrDefault("RCLONE_CONFIG", "");
    if (!named.isEmpty()) {
      return Path.of(named);
    }
    Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    List<Path> places = new ArrayList<>();
    for (String variable : List.of("APPDATA", "XDG_CONFIG_HOME")) {
      String folder = environment.getOrDefault(variable, "");
      if (!folder.isEmpty()) {
        places.add(Path.of(folder, "rclone", RcloneConfig.FILE));
      }
    }
    places.add(home.resolve(".config/rclone").resolve(RcloneConfig.FILE));
    places.add(home.resolve(".rclone.conf"));
    return places.stream().filter(Files::exists).findFirst().orElse(places.get(0));
  }

  public static RcloneConfig read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new UnsupportedVaultException(
          file + " does not exist; name rclone's configuration with --key-file");
    }
    return new RcloneConfig(ConfigFiles.read(ConfigFiles.named(file)));
  }
}
