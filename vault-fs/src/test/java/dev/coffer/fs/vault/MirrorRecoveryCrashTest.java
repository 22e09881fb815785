package dev.coffer.fs.vault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.testing.InMemoryIfPossible;
import dev.coffer.fs.testing.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Crashes the recovery that replaces one store's damaged copy by the other's. {@link CrashTest}
 * seldom gets there, since the two copies must have the same mtime.
 */
class MirrorRecoveryCrashTest {
  private static final CrashSetup MIRROR =
      new CrashSetup(Shape.MIRROR, CipherSuite.CTR_HMAC, /* caches= */ false);

  @TempDir(factory = InMemoryIfPossible.class)
  Path scratch;

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFileOutlivesACrashAtEachStep(boolean losesPower) throws IOException {
    Path top = crashedWithADamagedLeader();
    Disk recovery;
    int steps;
    try (CrashSetup.Run run = MIRROR.unlock(top)) {
      recovery = run.disk();
      steps = recovery.steps();
      assertThat(run.volume().notices()).anyMatch(line -> line.contains("was replaced in"));
    }

    try (Stream<Path> all = Files.walk(top.resolve("a"))) {
      assertThat(all.filter(path -> path.toString().contains("aside-")))
          .anyMatch(path -> path.toFile().length() > Changes.OLD.length);
    }

    crashAtEachStep(recovery, steps, losesPower);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soItDoesIfTheDamagedCopyCannotBeBackedUp(boolean losesPower) throws IOException {
    Path top = crashedWithADamagedLeader();
    Disk recovery = new Disk(top);
    recovery.hasNoRoomForLinks = true;
    int steps;
    try (CrashSetup.Run run = MIRROR.unlock(top, recovery)) {
      steps = recovery.steps();
      assertThat(Files.readAllBytes(run.root().resolve("file"))).isEqualTo(Changes.OLD);
    }
    assertThat(largestIn(top.resolve("a"))).hasSameBinaryContentAs(largestIn(top.resolve("b")));

    crashAtEachStep(recovery, steps, losesPower);
  }

  private void crashAtEachStep(Disk recovery, int steps, boolean losesPower) throws IOException {
    for (int step = 0; step <= steps; step++) {
      DiskImage crashed = recovery.crash(step, losesPower, random);
      try (CrashSetup.Run run = MIRROR.unlock(crashed.writeTo(scratch.resolve("step" + step)))) {
        assertThat(Files.size(run.root().resolve("file")))
            .as("step %d", step)
            .isEqualTo(Changes.OLD.length);
      }
    }
  }

  private Path crashedWithADamagedLeader() throws IOException {
    Path top = scratch.resolve("crashed");
    try (CrashSetup.Run run = MIRROR.unlock(MIRROR.createIn(scratch.resolve("first")))) {
      Files.writeString(run.root().resolve("other"), "text");
      run.disk().crash(run.disk().steps(), /* losesPower= */ false, random).writeTo(top);
    }
    List<Path> copies = List.of(largestIn(top.resolve("a")), largestIn(top.resolve("b")));
    byte[] bytes = Files.readAllBytes(copies.get(0));
    bytes[bytes.length - 1] ^= 1;
    Files.write(copies.get(0), bytes);
    FileTime time = FileTime.from(Instant.now());
    for (Path copy : copies) {
      Files.setLastModifiedTime(copy, time);
    }
    return top;
  }

  private static Path largestIn(Path store) throws IOException {
    try (Stream<Path> all = Files.walk(store)) {
      return all.max(Comparator.comparingLong(path -> path.toFile().length())).orElseThrow();
    }
  }
}
