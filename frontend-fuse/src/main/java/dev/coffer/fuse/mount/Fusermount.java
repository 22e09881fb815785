package dev.coffer.fuse.mount;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Mounts through the system's set-user-id helper, which lets any user do so. */
final class Fusermount implements Mounter {
  private final String program;

  private Fusermount(Path program) {
    this.program = program.toString();
  }

  /** Looks on the path and, since cron's is short, in the usual folders. */
  static Optional<Mounter> find() {
    String folders = Objects.requireNonNullElse(System.getenv("PATH"), "") + ":/usr/bin:/bin";
    return Stream.of("fusermount3", "fusermount")
        .flatMap(name -> Stream.of(folders.split(":")).map(folder -> Path.of(folder, name)))
        .filter(path -> path.isAbsolute() && Files.isExecutable(path))
        .findFirst()
        .map(Fusermount::new);
  }

  @Override
  public int mount(Path mountPoint, boolean readOnly, MountOptions wanted) throws MountException {
    String options =
        "nosuid,nodev,default_permissions,fsname=%s,subtype=%s".formatted(NAME, NAME)
            + (readOnly ? ",ro" : "")
            + (wanted.allowOther() ? ",allow_other" : "")
            + (wanted.noExec() ? ",noexec" : "");
    FusermountRun run =
        FusermountRun.of(List.of(program, "-o", options, "--", mountPoint.toString()));
    if (run.descriptor() < 0) {
      throw new MountException("cannot mount on " + mountPoint + ": " + run.errorOutput());
    }
    return run.descriptor();
  }

  @Override
  public void unmount(Path mountPoint) throws MountException {
    unmount(mountPoint, "-u");
  }

  @Override
  public void detach(Path mountPoint) throws MountException {
    unmount(mountPoint, "-uz");
  }

  private void unmount(Path mountPoint, String how) throws MountException {
    FusermountRun run = FusermountRun.of(List.of(program, how, "--", mountPoint.toString()));
    if (!run.succeeded()) {
      throw run.errorOutput().endsWith(Libc.C.strerror(Errno.EBUSY.linuxNumber()))
          ? new DriveBusyException(mountPoint + " is in use")
          : new MountException("cannot unmount " + mountPoint + ": " + run.errorOutput());
    }
  }
}
