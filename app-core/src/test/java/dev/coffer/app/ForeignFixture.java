package dev.coffer.app;

import dev.coffer.app.base.Dialog;
import dev.coffer.app.base.Home;
import dev.coffer.app.keys.VaultAccess;
import dev.coffer.app.maintenance.Conversion;
import dev.coffer.app.maintenance.SlotTransfer;
import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.foreign.ForeignHints;
import dev.coffer.fs.keys.VaultSettings;
import dev.coffer.fs.nio.CofferFileSystem;
import dev.coffer.fs.testing.InMemoryIfPossible;
import dev.coffer.fs.testing.OtherTools;
import dev.coffer.fs.testing.Shell;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.testing.Trees;
import dev.coffer.fs.transfer.Progress;
import dev.coffer.fs.transfer.VaultCopy;
import dev.coffer.fs.volume.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which a test has another tool encrypt {@code plain}, and converts the result. */
abstract class ForeignFixture implements Progress {
  @TempDir(factory = InMemoryIfPossible.class)
  Path folder;

  Path plain;
  Shell shell;
  OtherTools tools;

  /** What opens the old vault. */
  String secret = OtherTools.PASSWORD;

  final Map<String, String> failures = new ConcurrentHashMap<>();
  final List<String> warnings = new CopyOnWriteArrayList<>();

  @BeforeEach
  void furnish() throws IOException {
    shell = new Shell(folder);
    tools = new OtherTools(folder);
    plain = folder.resolve("plain");
  }

  Dialog giving(String password) {
    return new Dialog() {
      @Override
      public char[] password(boolean isNew) {
        return password.toCharArray();
      }

      @Override
      public void warn(String message) {
        warnings.add(message);
      }
    };
  }

  Home home() {
    return new Home(folder.resolve("home"));
  }

  VaultAccess old() {
    return old(null, ForeignHints.NONE);
  }

  VaultAccess old(String keyFile, ForeignHints hints) {
    return new VaultAccess(
        folder.resolve("old"), keyFile == null ? null : folder.resolve(keyFile), false, hints);
  }

  VaultAccess remote() {
    return old("rclone.conf", new ForeignHints(false, "secret"));
  }

  /** Returns a conversion into {@code new} that is ready to run. */
  Conversion open(VaultAccess from) throws IOException {
    Conversion conversion =
        new Conversion(
            home(),
            from,
            VaultAccess.byPassword(folder.resolve("new")),
            new VaultSettings(CipherSuite.CTR_HMAC, 2, 220),
            new SlotTransfer(null, (candidates, excluded) -> List.of()));
    try {
      conversion.check(warnings::add);
      conversion.open(giving(secret), giving(TestVaults.PASSWORD));
      return conversion;
    } catch (IOException e) {
      conversion.close();
      throw e;
    }
  }

  VaultCopy.Result convert(VaultAccess from) throws IOException {
    try (Conversion conversion = open(from)) {
      return conversion.run(this);
    }
  }

  /** Describes each entry of the new vault. */
  Map<String, String> converted(Trees.Describer describer) throws IOException {
    try (Volume volume = TestVaults.unlock(folder.resolve("new"))) {
      return Trees.snapshot(CofferFileSystem.over(volume).getPath("/"), describer);
    }
  }

  @Override
  public void found(long bytes) {}

  @Override
  public void copied(long bytes) {}

  @Override
  public void failed(Path source, IOException cause) {
    failures.put(source.toString(), cause.getMessage());
  }
}
