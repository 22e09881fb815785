package dev.coffer.bench;

import dev.coffer.fs.Vaults;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A new vault in the temporary folder, with its engine's defaults. */
@State(Scope.Thread)
public class OpenVault {
  @Param({"Coffer", "Cryptomator"})
  public String engine;

  FileSystem files;

  private Path folder;

  @Setup
  public void open() throws IOException {
    folder = Files.createTempDirectory("vault");
    Path vault = folder.resolve("vault");
    if (engine.equals("Coffer")) {
      char[] password = CryptomatorVault.PASSWORD.toCharArray();
      Vaults.create(vault, password);
      files = Vaults.open(vault, password);
    } else {
      CryptomatorVault.create(vault);
      files = CryptomatorVault.open(vault);
    }
  }

  @TearDown
  public void remove() throws IOException {
    files.close();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
