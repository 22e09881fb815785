package dev.coffer.fs.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Vaults of other tools that tests can have without those tools. */
public final class KnownForeignVaults {
  public static final String RCLONE_PASSWORD = "test";

  private KnownForeignVaults() {}

  /** Writes what rclone 1.60 made of the file {@code a} with the content {@code hi}. */
  public static Path rclone(Path folder) throws IOException {
    Files.write(
        Files.createDirectories(folder).resolve("dloe7c7hjqfg4jt16oq1mjors0"),
        Base64.getDecoder()
            .decode("UkNMT05FAAD/oBt2RnyrBcToRU72HBgINNPM5SipzkkDO3VVGIh31et/cj2e84AdXoE="));
    return folder;
  }
}
