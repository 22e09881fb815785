package dev.coffer.fuse;

import dev.coffer.fuse.kernel.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;

/** A drive whose requests are recorded. */
abstract class TracedDriveFixture extends DriveFixture {
  /** The kernel sends these when it likes. */
  private static final Set<Integer> UNTIMELY = Set.of(Opcode.FORGET, Opcode.BATCH_FORGET);

  private final Logger trace = Logger.getLogger("dev.coffer.fuse.requests");
  private final List<Integer> opcodes = Collections.synchronizedList(new ArrayList<>());

  @Override
  void unlock(boolean readOnly) throws Exception {
    trace.setLevel(Level.ALL);
    trace.setFilter(record -> !opcodes.add(Integer.valueOf(record.getMessage())));
    super.unlock(readOnly);
  }

  @AfterEach
  void stopTracing() {
    trace.setLevel(null);
    trace.setFilter(null);
  }

  /** Counts on a new mount, where the kernel knows nothing. */
  List<Integer> requestsOf(String script) throws Exception {
    relock();
    return furtherRequestsOf(script);
  }

  List<Integer> furtherRequestsOf(String script) throws Exception {
    opcodes.clear();
    shell.ok(script);
    List<Integer> sent = new ArrayList<>(opcodes);
    sent.removeAll(UNTIMELY);
    return sent;
  }
}
