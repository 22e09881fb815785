package dev.coffer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.fs.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs {@code storage_suite.py} with the vault on storage that is not a local disk. The storage is
 * mounted at {@code storage}, and keeps its files in {@code remote}. SMB, NFS and FAT need a
 * virtual machine, and are left to {@code scripts/test-shares}.
 */
class StorageIT extends ShellFixture {
  private static final String SFTP_SERVER = "/usr/lib/openssh/sftp-server";

  /** A lock returns a moment before its host has ended and closed its last file. */
  private static final String UNMOUNT =
      """
      timeout 120 sh -c 'until fusermount3 -u storage 2>/dev/null; do sleep 0.1; done' ||
        { echo 'The storage stays busy:'; find /proc/[0-9]*/fd -lname "$PWD/storage*" -ls; exit 1; }
      """;

  @AfterEach
  void removeTheMounts() throws Exception {
    // The suite leaves its state folder, and perhaps its drive, behind if it runs out of time.
    run("find tmp -maxdepth 2 -name home -exec env COFFER_HOME={} coffer lock --all --force ';'");
    run("fusermount3 -uz storage");
  }

  @ParameterizedTest
  @ValueSource(strings = {"writes", "full"})
  void rcloneMount(String cacheMode) throws Exception {
    requireRclone();
    String mount =
        "rclone mount remote storage --daemon --config '' --cache-dir cache --vfs-cache-mode "
            + cacheMode;
    // rclone marks a cached file as dirty until it has uploaded it.
    String awaitUploads =
        """
        timeout 120 sh -c 'while grep -rqs "Dirty.: true" cache/vfsMeta; do sleep 0.1; done' ||
          { echo 'Not uploaded:'; grep -rl 'Dirty.: true' cache/vfsMeta; exit 1; }
        """;

    assertSuitePasses(mount, awaitUploads + UNMOUNT + "rm -r cache");
  }

  @Test
  void sshfs() throws Exception {
    new Shell(folder).requirePrograms("sshfs", SFTP_SERVER);
    // In the place of ssh, this starts the server's side directly.
    Files.writeString(path("bin/no-ssh"), "#!/bin/sh\nexec " + SFTP_SERVER + "\n");
    ok("chmod +x bin/no-ssh");

    assertSuitePasses("sshfs -o ssh_command=no-ssh \"localhost:$PWD/remote\" storage", UNMOUNT);
  }

  @Test
  void exFat() throws Exception {
    Shell shell = new Shell(folder);
    Shell.require(shell.isRoot(), "loop devices need root");
    shell.requirePrograms("mkfs.exfat", "mount.exfat-fuse");
    ok("truncate -s 200M exfat.img; mkfs.exfat exfat.img");

    assertSuitePasses("mount -t exfat-fuse -o loop exfat.img storage", "umount storage");
  }

  /** davfs2 answers EINVAL to a listing with a very large buffer. */
  @Test
  void aVaultOnDavfs2CanBeListed() throws Exception {
    requireRclone();
    Shell shell = new Shell(folder);
    Shell.require(shell.isRoot(), "davfs2 needs root");
    shell.requirePrograms("/sbin/mount.davfs");
    ok(C + "mkdir storage tree; (cd tree; seq 100 | xargs touch); c put tree /");
    String names = ok("ls tree");
    String url =
        Files.readString(
                start(
                        """
                        rclone serve webdav vault --config '' --addr 127.0.0.1:0 2>server.log &
                        until grep -so 'http://127[0-9.:]*' server.log; do sleep 0.1; done; wait
                        """)
                    .awaitLine()
                    .out())
            .strip();
    // davfs2 runs as a user of its own, who cannot enter this test's folder.
    Path cache = Path.of("/var/cache/davfs2/test-" + UUID.randomUUID());
    Files.writeString(path("davfs2.conf"), "ask_auth 0\ncache_dir " + cache + "\n");

    try {
      ok("install -d -m 770 -g davfs2 " + cache);
      // An empty environment names no proxy.
      ok("env -i mount -t davfs -o conf=\"$PWD/davfs2.conf\" " + url + " storage");
      assertThat(ok("coffer ls storage /tree --password-file pw").lines())
          .containsExactlyInAnyOrderElementsOf(names.lines().toList());
      assertThat(ok("coffer run storage drive --password-file pw -- ls drive/tree"))
          .isEqualTo(names);
    } finally {
      run("umount storage; rm -r " + cache);
    }
  }

  private void requireRclone() throws Exception {
    Shell shell = new Shell(folder);
    shell.requirePrograms("rclone");
    Shell.require(
        !shell.ok("rclone version").startsWith("rclone v1.60."),
        "the rclone of scripts/install-tools is on PATH; 1.60 has a bug with new folders");
  }

  /** The storage is mounted anew before the comparison, so that no cache can hide a loss. */
  private void assertSuitePasses(String mount, String unmount) throws Exception {
    Files.writeString(path("remount"), unmount + "\n" + mount + "\n");
    Result result =
        run(
            "mkdir remote storage; %s\nTMPDIR=$PWD/tmp %s --remount '. ./remount' storage"
                .formatted(mount, python("storage_suite.py")));

    assertThat(result.code()).as("%s%s", result.out(), result.err()).isZero();
  }
}
