package dev.coffer.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coffer.fuse.kernel.Opcode;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How many requests the kernel sends for everyday work. */
class TripsTest extends TracedDriveFixture {
  private static final int FILES = 100;
  private static final String CREATE = "for n in {1..100}; do echo text >drive/$n; done";

  /** Rounds down, which leaves out what is sent once, or once for each lease. */
  private static void expectPerFile(int trips, List<Integer> requests) {
    // Kernels differ in when they ask again for these.
    List<Integer> asked = List.of(Opcode.GETATTR, Opcode.GETXATTR);
    for (int opcode : asked) {
      assertThat(Collections.frequency(requests, opcode) / FILES).isLessThanOrEqualTo(1);
    }
    long others = requests.stream().filter(opcode -> !asked.contains(opcode)).count();
    assertThat(others / FILES).as("%s", requests).isBetween(1L, (long) trips);
  }

  @Test
  void creating() throws Exception {
    // A lookup, the creation, a write, a flush for each of the shell's descriptors, and a release.
    expectPerFile(6, requestsOf(CREATE));
  }

  @Test
  void reading() throws Exception {
    assumeTrue(
        Integer.parseInt(System.getProperty("os.version").replaceAll("\\D.*", "")) >= 6,
        "a reader sends no flush");
    shell.ok(CREATE);
    List<Integer> requests = requestsOf("cat drive/{1..100} >all");
    // A lookup, the open, which brings the content along, and a release.
    expectPerFile(3, requests);
    assertThat(requests).doesNotContain(Opcode.READ);
    assertThat(shell.ok("cat all")).isEqualTo("text\n".repeat(FILES).strip());
  }

  @Test
  void aMissingNameIsNotLookedUpAgainAtOnce() throws Exception {
    List<Integer> requests = requestsOf("for n in {1..1000}; do [[ ! -e drive/missing ]]; done");
    assertThat(Collections.frequency(requests, Opcode.LOOKUP)).isBetween(1, 500);
  }

  @Test
  void removing() throws Exception {
    shell.ok(CREATE);
    expectPerFile(2, requestsOf("rm drive/{1..100}"));
  }

  @Test
  void aListingBringsTheAttributesAlong() throws Exception {
    shell.ok(CREATE);
    assertThat(requestsOf("find drive -size +0 -type f"))
        .contains(Opcode.READDIRPLUS)
        .hasSizeLessThan(FILES / 2);
  }

  @Test
  void aStreamGoesInLargePieces() throws Exception {
    List<Integer> writing = requestsOf("dd if=/dev/zero of=drive/file bs=128k count=100");
    assertThat(Collections.frequency(writing, Opcode.WRITE)).isEqualTo(100);
    expectPerFile(1, writing);
    expectPerFile(1, requestsOf("dd if=drive/file of=/dev/null bs=128k"));
  }
}
