package dev.coffer.fs.layers;

import dev.coffer.fs.linux.LinuxStore;
import dev.coffer.fs.store.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.coffer.fs.linux.Linux#worksHere")
class LinuxStoreContractTest extends StoreContractTest {
  @Override
  Store folderStore(Path folder) {
    return new LinuxStore(folder);
  }
}
