package dev.coffer.fuse;

import static dev.coffer.fs.testing.Conditions.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.Mount;
import dev.coffer.fs.testing.TestVaults;
import dev.coffer.fs.vault.VaultFolder;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.jnr.JnrFuseFrontend;
import dev.coffer.fuse.mount.LinuxMounts;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class JnrDriveTest extends DriveFixture {
  @Override
  void unlock(boolean readOnly) throws Exception {
    mount(VaultFolder.read(vault).unlock(TestVaults.password(), readOnly));
  }

  private void mount(Volume volume) throws Exception {
    drive = TestDrive.mount(new JnrFuseFrontend(), volume, scratch.resolve("drive"));
  }

  @Test
  void fsxPassesTenThousandOperations() throws Exception {
    shell.requirePrograms("fsx");
    Files.copy(Path.of("src/test/resources/fsx.toml"), scratch.resolve("fsx.toml"));
    assertThat(shell.ok("fsx -f fsx.toml -N 10000 -S 2 -P . drive/file")).contains("A-OK");
    String checksum = shell.ok("md5sum drive/file");
    relock();
    assertThat(shell.ok("md5sum drive/file")).isEqualTo(checksum);
  }

  @ParameterizedTest
  @ValueSource(classes = {IllegalStateException.class, StackOverflowError.class})
  void aHandlerThatThrowsGivesAnInputOutputError(Class<? extends Throwable> type) throws Exception {
    lock();
    Volume real = TestVaults.unlock(vault);
    mount(
        (Volume)
            Proxy.newProxyInstance(
                Volume.class.getClassLoader(),
                new Class<?>[] {Volume.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("unlink")) {
                    throw type.getConstructor().newInstance();
                  }
                  try {
                    return method.invoke(real, arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                }));
    Files.writeString(drive.root().resolve("file"), "kept");
    assertThat(shell.run("rm drive/file").output()).contains("Input/output error");
    assertThat(shell.ok("cat drive/file")).isEqualTo("kept");
  }

  @Test
  void aBusyDriveRefusesAndGoesOnWorkingUntilItIsForced() throws Exception {
    try (FileChannel file = FileChannel.open(drive.root().resolve("file"), CREATE_NEW, WRITE)) {
      assertThatThrownBy(drive.mount()::unmount).isInstanceOf(DriveBusyException.class);
      file.write(UTF_8.encode("written late"));
      drive.mount().forceUnmount();
      assertThat(drive.mount().ended()).isCompleted();
      assertThat(LinuxMounts.showsDriveAt(drive.root())).isFalse();
      assertThatIOException().isThrownBy(file::close);
    }
    relock();
    assertThat(shell.ok("cat drive/file")).isEqualTo("written late");
  }

  @Test
  void anUnmountFromOutsideEndsTheMount() throws Exception {
    shell.ok("timeout 20 fusermount3 -u drive");
    drive.mount().ended().get(60, SECONDS);
    assertThat(LinuxMounts.showsDriveAt(drive.root())).isFalse();
  }

  @Test
  void anEndedMountLeadsToNoVolume() throws Exception {
    shell.ok("echo text > drive/file");
    Mount mount = drive.mount();
    WeakReference<Volume> volume = new WeakReference<>(drive.volume());
    lock();
    await()
        .until(
            () -> {
              System.gc();
              return volume.get() == null;
            });
    assertThat(mount.ended()).isCompleted();
  }

  @Test
  void aRemovedOpenFileIsNotListedHoldsNoDirectoryAndLeavesNothing() throws Exception {
    assertThat(
            shell.ok(
                """
                mkdir drive/dir; echo text > drive/dir/file; exec 3< drive/dir/file
                rm drive/dir/file; ls -A drive/dir; rmdir drive/dir; ls -A drive; read -r line <&3; echo $line
                """))
        .isEqualTo("text");
    relock();
    assertThat(shell.ok("ls -A drive")).isEmpty();
  }

  @Test
  void anOpenFileThatIsReplacedOrDeletedKeepsItsContentAndAttributes() throws Exception {
    assertThat(
            shell.ok(
                """
                cd drive; echo old > saved; echo deleted > gone; exec 3< saved 4< gone
                echo newer > draft; mv draft saved; rm gone; sync .
                chmod 600 /dev/fd/3; stat -L -c '%s %a' /dev/fd/3; stat -L -c '%s %h' /dev/fd/4
                cat - saved <&3
                """))
        .isEqualTo("4 600\n8 0\nold\nnewer");
  }

  @Test
  void aPipeWorksAndADeviceIsRefused() throws Exception {
    String script = "cd drive; mkfifo pipe; echo text >pipe & cat pipe; chmod 600 pipe; ls -l pipe";
    assertThat(shell.ok(script)).startsWith("text\nprw-------");
    assertThat(shell.run("mknod drive/device c 1 3").output()).contains("not permitted");
  }

  @Test
  void aNameThatIsNotUtf8IsRefusedAndOneTimeCanBeSetAlone() throws Exception {
    assertThat(shell.run("mkdir drive/$'\\xff' 2>&1 | grep -ac multibyte").output()).isEqualTo("1");
    assertThat(shell.ok("touch -d @5000 drive/a; touch -m -d @7000 drive/a; stat -c %Y drive/a"))
        .isEqualTo("7000");
  }

  @Test
  void aReadOnlyDriveRefusesChangesAndTheWorkingDirectoryStays() throws Exception {
    lock();
    unlock(/* readOnly= */ true);
    assertThat(shell.run("touch drive/file").output()).contains("Read-only file system");
    assertThat(Files.readSymbolicLink(Path.of("/proc/self/cwd")))
        .isEqualTo(Path.of("").toRealPath());
  }
}
