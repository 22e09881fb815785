package dev.coffer.fs.vault;

import static dev.coffer.fs.testing.Seed.STRIDE;
import static dev.coffer.fs.vault.CrashExpectation.brief;
import static dev.coffer.fs.vault.CrashExpectation.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.coffer.crypto.CipherSuite;
import dev.coffer.fs.testing.InMemoryIfPossible;
import dev.coffer.fs.testing.SampleOfSlowTests;
import dev.coffer.fs.testing.Seed;
import dev.coffer.fs.testing.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Crashes every kind of change at every one of its steps, and then recovery at every one of its.
 * With caching, history, layers or another cipher, {@link Seed} picks a sample of the steps, and
 * for the last three also whether caching is on.
 */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class CrashTest {
  private static final int POWER_LOSSES = Integer.getInteger("coffer.crashes", 2);

  /** How many steps of each change are tried where trying all of them would take too long. */
  private static final int SAMPLED_STEPS = Integer.getInteger("coffer.sampledSteps", 2);

  /** Tries every step everywhere. */
  private static final boolean EVERY_STEP = Boolean.getBoolean("coffer.everyStep");

  @TempDir(factory = InMemoryIfPossible.class)
  Path scratch;

  private final Random random = new Random();
  private int copies;

  /** Many crashes leave the same bytes on the disk. Those are judged once for each promise. */
  private record Trial(
      DiskImage image, Map<String, Object> before, Map<String, Object> after, boolean losesPower) {
    Trial(DiskImage image, CrashExpectation expected) {
      this(image, expected.before, expected.after, expected.losesPower);
    }
  }

  @BeforeEach
  void seedEachCaseDifferently(TestInfo test) {
    String name = test.getTestMethod().orElseThrow().getName() + test.getDisplayName();
    random.setSeed(new SplittableRandom(Seed.VALUE + name.hashCode()).nextLong());
  }

  @ParameterizedTest
  @MethodSource("dev.coffer.fs.vault.Changes#all")
  @Tag(SampleOfSlowTests.ALWAYS)
  void noCrashLosesSyncedDataOrLeavesANameStuck(Changes.Change change) throws Exception {
    crash(change, CrashSetup.BASIC);
  }

  @ParameterizedTest
  @MethodSource("dev.coffer.fs.vault.Changes#all")
  void norDoesOneWithCaching(Changes.Change change) throws Exception {
    crash(change, new CrashSetup(null, CipherSuite.CTR_HMAC, /* caches= */ true));
  }

  @ParameterizedTest
  @MethodSource("dev.coffer.fs.vault.Changes#all")
  void norDoesOneWithHistoryOn(Changes.Change change, TestInfo test) throws Exception {
    boolean isLayered = random.nextInt(6) == 0 && !test.getDisplayName().contains("hard link");
    crash(
        change,
        new CrashSetup(
            isLayered ? Shape.MIRROR : null,
            CipherSuite.CTR_HMAC,
            random.nextBoolean(),
            /* keepsHistory= */ true));
  }

  @ParameterizedTest
  @MethodSource("dev.coffer.fs.vault.Changes#exchanges")
  void norDoesOneInAnExchange(Changes.Change change) throws Exception {
    crash(change, CrashSetup.BASIC);
  }

  static Stream<Arguments> changesOnLayers() {
    return Stream.of(
            Shape.PADDING,
            Shape.MIRROR,
            Shape.SPLIT,
            Shape.ERASURE,
            Shape.PADDED_ERASURE,
            Shape.MIRROR_OF_FOLDER_AND_SPLIT)
        .flatMap(
            shape ->
                Changes.all().stream()
                    .filter(
                        change -> shape == Shape.PADDING || !change.getName().contains("hard link"))
                    .map(change -> Arguments.of(shape, change)));
  }

  @ParameterizedTest
  @MethodSource("changesOnLayers")
  void norDoesOneBetweenTheStoresOfALayer(Shape shape, Changes.Change change) throws Exception {
    crash(change, new CrashSetup(shape, CipherSuite.CTR_HMAC, random.nextBoolean()));
  }

  static Stream<Arguments> changesWithOtherCiphers() {
    return Stream.of(
            CipherSuite.GCM,
            CipherSuite.CHACHA20.withChunkSize(4096),
            CipherSuite.GCM.withChunkSize(1 << 20))
        .flatMap(suite -> Changes.all().stream().map(change -> Arguments.of(suite, change)));
  }

  @ParameterizedTest
  @MethodSource("changesWithOtherCiphers")
  void norDoesOneWithOtherCiphers(CipherSuite suite, Changes.Change change) throws Exception {
    crash(change, new CrashSetup(null, suite, random.nextBoolean()));
  }

  private void crash(Changes.Change change, CrashSetup setup) {
    assertThatCode(() -> crashAtEachStep(change, setup))
        .as("seed %d, %s", Seed.VALUE, setup)
        .doesNotThrowAnyException();
  }

  private void crashAtEachStep(Changes.Change change, CrashSetup setup) throws Exception {
    CrashSetup.Run run = setup.unlock(setup.createIn(newFolder()));
    TreeMap<Integer, Map<String, Object>> promised = new TreeMap<>(Map.of(0, read(run.root())));
    change.apply(run.root(), () -> promised.put(run.disk().steps(), read(run.root())));
    promised.put(Integer.MAX_VALUE, read(run.root()));
    int changed = run.disk().steps();
    run.close();
    promised.put(run.disk().steps(), promised.get(Integer.MAX_VALUE));
    assertThat(changed).isPositive();

    List<Integer> steps = stepsTo(run.disk().steps() + 1, changed % STRIDE);
    boolean samplesSteps = !EVERY_STEP && !setup.equals(CrashSetup.BASIC);
    // Layers multiply the steps of a change and those of its recovery alike.
    boolean samplesRecovery = samplesSteps || setup.shape() != null;
    boolean opensInCryptomator = setup.shape() == null && setup.suite().opensInCryptomator();
    if (samplesSteps) {
      // Most steps are those of locking, and the fewest of them matter.
      steps.removeIf(step -> step > changed && random.nextInt(6) > 0);
      steps = someOf(steps, SAMPLED_STEPS);
    }
    for (int round = 0; round < (samplesSteps ? 1 : POWER_LOSSES); round++) {
      DiskImage crashed = run.disk().crash(run.disk().steps(), /* losesPower= */ true, random);
      try (CrashSetup.Run next = setup.unlock(crashed.writeTo(newFolder()))) {
        assertThat(brief(read(next.root())))
            .as("after the lock")
            .isEqualTo(brief(promised.get(Integer.MAX_VALUE)));
      }
    }
    Set<Trial> tried = new HashSet<>();
    for (int step : steps) {
      Map<String, Object> before = promised.floorEntry(step).getValue();
      Map<String, Object> after = promised.higherEntry(step).getValue();
      for (int round = 0; round <= POWER_LOSSES; round++) {
        boolean losesPower = round > 0;
        CrashExpectation expected =
            new CrashExpectation(
                "step " + step + ", round " + round,
                !losesPower && step >= changed ? after : before,
                after,
                losesPower);
        DiskImage crashed = run.disk().crash(step, losesPower, random);
        boolean crashesRecovery = round < 2;
        Trial trial = new Trial(crashed, expected);
        if (tried.contains(trial)) {
          continue;
        } else if (crashesRecovery) {
          tried.add(trial);
        }
        Disk recovery =
            expected.check(
                crashed.writeTo(newFolder()), setup, /* asksCryptomator= */ opensInCryptomator);
        // Recovery's steps are the first of its record.
        List<Integer> further = stepsTo(crashesRecovery ? expected.recoverySteps : 0, 0);
        Set<DiskImage> interrupted = new HashSet<>(Set.of(crashed));
        for (int again : samplesRecovery ? someOf(further, round == step % 2 ? 1 : 0) : further) {
          DiskImage crashedAgain = recovery.crash(again, losesPower, random);
          if (interrupted.add(crashedAgain)) {
            new CrashExpectation(
                    expected.name + ", recovery " + again, expected.before, after, losesPower)
                .check(crashedAgain.writeTo(newFolder()), setup, /* asksCryptomator= */ false);
          }
        }
      }
    }
  }

  private static List<Integer> stepsTo(int end, int first) {
    return new ArrayList<>(
        IntStream.iterate(first, i -> i < end, i -> i + STRIDE).boxed().toList());
  }

  private List<Integer> someOf(List<Integer> steps, int count) {
    Collections.shuffle(steps, random);
    return steps.subList(0, Math.min(count, steps.size()));
  }

  private Path newFolder() {
    return scratch.resolve("copy" + copies++);
  }
}
