package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Cuts the power of real file systems on loop devices: the kernel drops all that it has not written
 * yet. The vault lies on {@code disk}, {@code COFFER_HOME} on {@code state}, and a plain folder for
 * comparison on {@code control}. {@code power_cut.py} has the cases. {@code -Dcoffer.frontend} sets
 * the frontend of those that name none.
 */
class PowerCutIT extends ShellFixture {
  private static final List<String> DISKS = List.of("disk", "state", "control");

  private static final String CHOSEN_FRONTEND =
      "--frontend " + System.getProperty("coffer.frontend", "auto");

  private static final String MAKE_TREE =
      """
      long=$(printf 'long-%.0s' $(seq 40))
      mkdir -p "tree/folder/$long" tree/empty
      seq 50000 >tree/large; echo small >"tree/folder/$long/$long"; ln -s large tree/link
      """;

  private String mountOptions = "";

  @AfterEach
  void removeTheDisks() throws Exception {
    run("mountpoint drive && coffer lock --all --force");
    for (String mountPoint : List.of("drive", "disk", "state", "control", "elsewhere")) {
      run("umount --lazy " + mountPoint);
    }
    ok("for image in *.img; do losetup -n -O NAME -j \"$image\" | xargs -r losetup -d; done");
  }

  @ParameterizedTest
  @CsvSource({"ext4, fuse", "ext4, jnr-fuse", "xfs, fuse", "xfs, jnr-fuse"})
  void syncedDataSurvivesAndASaveLeavesAWholeVersion(String fileSystem, String frontend)
      throws Exception {
    makeDisks(fileSystem);

    assertScenariosPass(
        "--frontend " + frontend,
        "syncs",
        "saves-at-once",
        "saves-after-writeback",
        "saves-after-commit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fuse", "jnr-fuse"})
  void syncedDataSurvivesWithDirectIo(String frontend) throws Exception {
    makeDisks("ext4");

    assertScenariosPass("--direct-io --frontend " + frontend, "syncs-without-mappings");
  }

  @ParameterizedTest
  @CsvSource({"ext4, fuse", "xfs, jnr-fuse"})
  void lockMakesEverythingDurable(String fileSystem, String frontend) throws Exception {
    makeDisks(fileSystem);
    unlockWith("--frontend " + frontend);

    assertTreeSurvivesACutAfter("cp -a tree drive; coffer lock vault");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ext4", "xfs"})
  void theEndOfRunMakesEverythingDurable(String fileSystem) throws Exception {
    makeDisks(fileSystem);

    assertTreeSurvivesACutAfter(
        "coffer run vault drive --password-file pw %s -- cp -a tree drive"
            .formatted(CHOSEN_FRONTEND));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ext4", "xfs"})
  void theEndOfPutMakesEverythingDurable(String fileSystem) throws Exception {
    makeDisks(fileSystem);

    assertTreeSurvivesACutAfter(C + "c put tree /");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ext4", "xfs"})
  void theEndOfConvertMakesEverythingDurable(String fileSystem) throws Exception {
    makeDisks(fileSystem);
    newVault("old");

    assertTreeSurvivesACutAfter(
        """
        rm -r disk/vault; sync -f disk
        coffer put old tree / --password-file pw
        coffer convert old disk/vault --scrypt-cost 10 --password-file pw --new-password-file pw
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ext4", "xfs"})
  void aVaultAtAnotherPathIsRecoveredButItsCopyIsNot(String fileSystem) throws Exception {
    makeDisks(fileSystem);
    ok("seq 10000 >synced");
    ProcessHandle host = unlockWith(CHOSEN_FRONTEND);
    ok(python("power_cut.py") + " tear " + host.pid());
    restartAfterTheEndOf(host);

    // This also shows that the cut has torn the file.
    ok("cp -a disk/vault copy");
    Result inTheCopy = run("coffer run copy drive --password-file pw -- cmp synced drive/torn");
    assertThat(inTheCopy.err()).contains("cmp: drive/torn: Input/output error");

    ok("umount disk; mkdir elsewhere");
    mountOnANewDevice("disk", "elsewhere");
    succeeds("coffer run elsewhere/vault drive --password-file pw -- cmp synced drive/torn");
  }

  /** Cuts the power once for each scenario, and reports the problems of all of them. */
  private void assertScenariosPass(String unlockOptions, String... scenarios) throws Exception {
    String script = python("power_cut.py");
    List<String> problems = new ArrayList<>();
    ProcessHandle host = unlockWith(unlockOptions);
    for (String scenario : scenarios) {
      ok("%s write %s %d".formatted(script, scenario, host.pid()));
      restartAfterTheEndOf(host);
      host = unlockWith(unlockOptions);
      problems.addAll(ok(script + " verify " + scenario).lines().toList());
    }
    assertThat(String.join("\n", problems)).isEmpty();
  }

  private void assertTreeSurvivesACutAfter(String script) throws Exception {
    ok(MAKE_TREE);
    // What a command has not written when its process ends must not be written later.
    Result result = start(script + "\n" + python("power_cut.py") + " cut disk state").finish();
    assertThat(result.code()).as("%s%n%s%s", script, result.out(), result.err()).isZero();
    restart();

    succeeds(C + "c get /tree found; diff -r --no-dereference tree found");
    assertNoFindings();
  }

  private void makeDisks(String fileSystem) throws Exception {
    Shell shell = new Shell(folder);
    Shell.require(shell.isRoot(), "loop devices need root");
    shell.requirePrograms("losetup", "mkfs." + fileSystem);
    // ext4 would commit its log every five seconds. The cases decide when it does.
    mountOptions = fileSystem.equals("ext4") ? "commit=600" : "defaults";
    for (String disk : DISKS) {
      // The image is sparse, and XFS takes no smaller one.
      ok(
          "mkdir %1$s; truncate -s 300M %1$s.img; mkfs.%2$s -q %1$s.img"
              .formatted(disk, fileSystem));
      mountOnANewDevice(disk, disk);
    }
    ok(
        """
        mv vault disk; ln -s disk/vault vault
        mkdir -m 700 state/home; ln -s state/home home
        sync -f disk state
        """);
  }

  /** The device number changes, as that of a USB disk may when it is connected again. */
  private void mountOnANewDevice(String disk, String mountPoint) throws Exception {
    ok(
        """
        old=$(losetup -n -O NAME -j %1$s.img); new=$(losetup --find --show %1$s.img)
        if [ -n "$old" ]; then losetup -d $old; fi
        mount -o %2$s "$new" %3$s
        """
            .formatted(disk, mountOptions, mountPoint));
  }

  private void restartAfterTheEndOf(ProcessHandle host) throws Exception {
    awaitEnd(host);
    ok("umount drive");
    restart();
  }

  /** Mounts the disks again, which replays their logs. */
  private void restart() throws Exception {
    for (String disk : DISKS) {
      // A process that is ending may still have a file open.
      ok("until umount %s 2>/dev/null; do sleep 0.05; done".formatted(disk));
      mountOnANewDevice(disk, disk);
    }
    assertThat(ok("find disk state control -maxdepth 1 -name 'never synced' ! -empty"))
        .as("files that were written just before the cut")
        .isEmpty();
  }

  /** An unlock after a cut reports its recovery on standard error. */
  private ProcessHandle unlockWith(String options) throws Exception {
    return hostOf(succeeds(UNLOCK + " --json " + options));
  }

  private String succeeds(String script) throws Exception {
    Result result = run(script);
    assertThat(result.code()).as("%s%n%s%s", script, result.out(), result.err()).isZero();
    return result.out();
  }
}
