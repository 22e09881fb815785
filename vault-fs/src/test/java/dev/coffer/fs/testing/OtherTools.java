package dev.coffer.fs.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the real gocryptfs, EncFS, rclone, CryFS and securefs in a folder. Each copies the tree in
 * {@code plain} into a new vault in {@code old}, with the password in {@code pw}.
 */
public final class OtherTools {
  /** The accent is decomposed, which Coffer must not normalise for other tools. */
  public static final String PASSWORD = "cafe\u0301 au lait";

  /** Defines {@code fill}, which runs a tool in the foreground until the tree is on its drive. */
  private static final String PREAMBLE =
      """
      export HOME=$PWD XDG_CONFIG_HOME=$PWD/config RCLONE_CONFIG=$PWD/rclone.conf
      export CRYFS_FRONTEND=noninteractive CRYFS_NO_UPDATE_CHECK=true CRYFS_LOCAL_STATE_DIR=$PWD/state
      mkdir -p old mnt
      fill() {
        trap 'timeout 20 fusermount3 -uz mnt 2>/dev/null || true' EXIT
        timeout 300 "$@" <answers &
        until grep -qF " $PWD/mnt " /proc/self/mounts; do kill -0 $!; sleep 0.05; done
        timeout 120 cp -a --sparse=always plain/. mnt
        timeout 20 fusermount3 -u mnt
        wait $! || true
      }
      cp pw answers
      """;

  private final Path folder;
  private final Shell shell;

  public OtherTools(Path folder) throws IOException {
    this.folder = folder;
    shell = new Shell(folder);
    Files.writeString(folder.resolve("pw"), PASSWORD + "\n");
    Files.createDirectories(folder.resolve("plain"));
  }

  private Path run(String program, String script) throws Exception {
    shell.requirePrograms(program, "fusermount3");
    shell.ok(PREAMBLE + script);
    return folder.resolve("old");
  }

  /** Also leaves the master key in {@code master-key}. */
  public Path gocryptfs(String options) throws Exception {
    return run(
        "gocryptfs",
        """
        gocryptfs -q -init -scryptn 10 -passfile pw %s old
        gocryptfs-xray -dumpmasterkey old/gocryptfs.conf <pw | tail -n 1 >master-key
        fill gocryptfs -q -fg -nosyslog -passfile pw old mnt
        """
            .formatted(options));
  }

  /**
   * Encrypts as versions before 1.3 did, with the key in {@code master-key} and no configuration.
   */
  public Path gocryptfsWithoutHkdf(String options) throws Exception {
    return run(
        "gocryptfs",
        """
        head -c 16 /dev/urandom >old/gocryptfs.diriv
        od -An -N32 -tx1 /dev/urandom | tr -d ' \\n' | tee master-key >answers
        fill gocryptfs -q -fg -nosyslog -masterkey stdin -hkdf=false -raw64=false %s old mnt
        """
            .formatted(options));
  }

  /** Makes a backup of the reverse view, and leaves its configuration in {@code reverse.conf}. */
  public Path gocryptfsReverse() throws Exception {
    return run(
        "gocryptfs",
        """
        options='-q -reverse -passfile pw -config reverse.conf'
        gocryptfs $options -init -scryptn 10 plain
        trap 'timeout 20 fusermount3 -uz mnt' EXIT
        timeout 60 gocryptfs $options -nosyslog plain mnt
        timeout 120 tar -C mnt --format=posix -c . | tar -C old -xp
        """);
  }

  /** Takes the answers to EncFS's questions, with spaces between them. */
  public Path encfs(String answers) throws Exception {
    return run(
        "encfs",
        """
        printf '%%s\\n' %s | cat - pw >answers
        # OpenSSL 3 has Blowfish only in its legacy provider.
        printf '%%s\\n' openssl_conf=a '[a]' providers=b '[b]' default=c legacy=c '[c]' activate=1 >ssl
        OPENSSL_CONF=$PWD/ssl fill encfs -f -S "$PWD/old" "$PWD/mnt"
        """
            .formatted(answers));
  }

  /** Writes the remote {@code secret} with these further lines into {@code rclone.conf}. */
  public Path rclone(String settings) throws Exception {
    return run(
        "rclone",
        """
        cat >rclone.conf <<END
        [secret]
        type = crypt
        remote = $PWD/old
        password = $(rclone obscure - <pw)
        %s
        END
        rclone copy --links --metadata --create-empty-src-dirs plain secret:
        """
            .formatted(settings));
  }

  /** CryFS has no option for its key cost, but takes that of a configuration that is there. */
  public Path cryfs() throws Exception {
    return run("cryfs", "fill cryfs -f old mnt");
  }

  public Path securefs(String createOptions, String bothOptions) throws Exception {
    return run(
        "securefs",
        """
        cat pw pw | securefs create %s %s old
        fill securefs mount %s old mnt
        """
            .formatted(createOptions, bothOptions, bothOptions));
  }
}
