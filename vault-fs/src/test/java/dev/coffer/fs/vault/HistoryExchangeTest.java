package dev.coffer.fs.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.linux.Linux;
import dev.coffer.fs.linux.LinuxStore;
import dev.coffer.fs.nio.Exchanges;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** History follows two names that are exchanged. */
class HistoryExchangeTest extends HistoryFixture {
  @BeforeEach
  void useSystemCalls() throws IOException {
    Assumptions.assumeTrue(Linux.worksHere());
    layer = store -> new LinuxStore(vault);
    relock();
  }

  @Test
  void aRestoreUndoesAnExchange() throws IOException {
    write("top/live/page", "old site");
    write("top/next", "a file");
    tag(path("top/next"), "red");
    Map<String, String> before = tree();
    Instant then = pause();
    Exchanges.exchange(path("top/live"), path("top/next"));
    assertThat(read("top/live")).isEqualTo("a file");
    relock();

    history.restoreAt("/top", then, "/top");
    assertThat(tree()).isEqualTo(before);
    assertHealthy();
  }

  @Test
  void aSaveByExchangeKeepsAVersionOfTheFile() throws IOException {
    write("file", "old");
    pause();
    write(".file.tmp", "new");
    Exchanges.exchange(path(".file.tmp"), path("file"));
    delete(".file.tmp");
    assertThat(versions()).containsExactly("replaced /file=old");
  }
}
