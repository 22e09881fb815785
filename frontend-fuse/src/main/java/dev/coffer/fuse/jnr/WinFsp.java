package dev.coffer.fuse.jnr;

import dev.coffer.fs.frontend.DriveBusyException;
import dev.coffer.fs.frontend.DriveLetters;
import dev.coffer.fs.frontend.MountException;
import dev.coffer.fs.frontend.MountOptions;
import dev.coffer.fs.store.Errno;
import dev.coffer.fs.store.FsException;
import dev.coffer.fs.store.StateFolder;
import dev.coffer.fs.volume.CaseIndex;
import dev.coffer.fs.volume.Volume;
import dev.coffer.fuse.common.XattrDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import jnr.ffi.Pointer;
import ru.serce.jnrfuse.FuseException;
import ru.serce.jnrfuse.utils.WinPathUtils;

/** WinFsp, through its layer for FUSE 2. */
final class WinFsp implements Driver {
  private static final String REMEDY = "install WinFsp from https://winfsp.dev/rel/";

  /** Version 1.11 is the first to ask for a path's true case. */
  private static final int OLDEST = 1 << 16 | 11;

  private static final int MAX_LABEL = 32;
  private static final int CAP_READDIR_PLUS = 1 << 21;
  private static final int CAP_READ_ONLY = 1 << 22;
  private static final int CAP_CASE_INSENSITIVE = 1 << 29;

  /** The offset of {@code want} in {@code fuse_conn_info}. */
  private static final int WANTED_CAPABILITIES = 24;

  private static final int ENOSYS = 40;

  /** The offset of {@code Kind} in {@code FSP_FSCTL_TRANSACT_REQ}. */
  private static final int REQUEST_KIND = 4;

  /** The offset of {@code Req.Create.CreateOptions} in the same. */
  private static final int CREATE_OPTIONS = 16;

  /** The kind of request that both opens and creates. */
  private static final int KIND_CREATE = 1;

  private static final int FILE_WRITE_THROUGH = 2;

  private final FuseLibrary library;
  private final boolean isNetworkDrive;

  WinFsp(boolean isNetworkDrive) throws MountException {
    this.isNetworkDrive = isNetworkDrive;
    library = FuseLibrary.load(libraryFile(), "WinFsp cannot be loaded; " + REMEDY);
    int[] version = new int[1];
    if (library.FspVersion(version) != 0 || version[0] < OLDEST) {
      throw new MountException(
          "WinFsp %d.%d is older than 1.11; %s"
              .formatted(version[0] >>> 16, version[0] & 0xffff, REMEDY));
    }
  }

  private static String libraryFile() throws MountException {
    try {
      String file = WinPathUtils.getWinFspPath();
      return System.getProperty("os.arch").equals("aarch64")
          ? file.replace("winfsp-x64.dll", "winfsp-a64.dll")
          : file;
    } catch (FuseException e) {
      throw new MountException("WinFsp is missing; " + REMEDY);
    }
  }

  @Override
  public String name() {
    return "WinFsp";
  }

  @Override
  public FuseLibrary library() {
    return library;
  }

  @Override
  public List<String> options(Volume volume, MountOptions wanted) throws FsException {
    List<String> options =
        new ArrayList<>(
            isNetworkDrive ? List.of("VolumePrefix=/coffer/" + shareName(wanted)) : List.of());
    Collections.addAll(
        options,
        "uid=-1,gid=-1",
        // Full access for the owner, or for everyone, and none for anybody else.
        "FileSecurity=D:P(A;;FA;;;" + (wanted.allowOther() ? "WD" : "OW") + ")",
        "FileInfoTimeout=" + (volume.attributes(volume.root()).lease() > 0 ? 500 : 0),
        "FileSystemName=Coffer",
        "volname=" + Driver.volumeName(wanted, MAX_LABEL - 1));
    return options;
  }

  /** Returns a name that is the same at every unlock, and differs for two vaults of one name. */
  private static String shareName(MountOptions wanted) {
    return Driver.volumeName(wanted, MAX_LABEL - 1).replaceAll("[^\\p{L}\\p{N}]+", "-")
        + "-"
        + StateFolder.digest(wanted.vault()).substring(0, 6);
  }

  @Override
  public Naming naming(Volume volume) {
    return new WindowsNaming(new CaseIndex(volume));
  }

  /** Uses the numbers of Microsoft's C library. WinFsp shows any other as "access denied". */
  @Override
  public int number(Errno errno) {
    return switch (errno) {
      case EDQUOT -> number(Errno.ENOSPC);
      case ESTALE -> number(Errno.EIO);
      case ENOTSUP -> ENOSYS;
      case ENAMETOOLONG -> 38;
      case ENOTEMPTY -> 41;
      case EILSEQ -> 42;
      case ELOOP -> 114;
      case ENOATTR -> 120;
      default -> Driver.super.number(errno);
    };
  }

  @Override
  public XattrDialect dialect() {
    return XattrDialect.WINDOWS;
  }

  @Override
  public int truncateFlag() {
    return 0x200;
  }

  /** Microsoft's C library has no such flag. */
  @Override
  public int syncFlags() {
    return 0;
  }

  /** WinFsp's layer for FUSE drops this option, so it is read from the request itself. */
  @Override
  public boolean isOpeningWriteThrough() {
    Pointer context = library.FspFileSystemGetOperationContext();
    Pointer request = context == null ? null : context.getPointer(0);
    return request != null
        && request.getInt(REQUEST_KIND) == KIND_CREATE
        && (request.getInt(CREATE_OPTIONS) & FILE_WRITE_THROUGH) != 0;
  }

  @Override
  public boolean reportsCloseLate() {
    return true;
  }

  @Override
  public void afterMount() {
    ConsoleSignals.takeBack();
  }

  @Override
  public void adapt(Operations operations, Callbacks callbacks) {
    callbacks.addWindows(
        operations,
        (connection, isReadOnly) ->
            connection.putInt(
                WANTED_CAPABILITIES,
                connection.getInt(WANTED_CAPABILITIES)
                    | CAP_CASE_INSENSITIVE
                    | CAP_READDIR_PLUS
                    | (isReadOnly ? CAP_READ_ONLY : 0)));
    operations.swapReadlinkAndGetdir();
  }

  /** Picks or checks a drive letter, or removes the empty folder, which WinFsp creates itself. */
  @Override
  public Path prepare(MountOptions wanted) throws MountException {
    Path place = wanted.mountPoint();
    if (place == null) {
      return DriveLetters.pick();
    } else if (DriveLetters.isLetter(place)) {
      Optional<String> objection = DriveLetters.objection(place);
      if (objection.isPresent()) {
        throw new MountException("cannot mount at " + place + ": " + objection.get());
      }
      return place;
    } else if (isNetworkDrive) {
      throw new MountException(
          "cannot mount at " + place + ": a network drive needs a letter; choose one, such as X:");
    }
    try {
      Files.delete(place);
      return place;
    } catch (IOException e) {
      throw new MountException(
          "cannot mount at "
              + place
              + ": it is in use or not empty; choose a missing or empty folder");
    }
  }

  @Override
  public void restore(Path place) throws IOException {
    if (!DriveLetters.isLetter(place)) {
      Files.createDirectories(place);
    }
  }

  @Override
  public boolean showsDriveAt(Path place) {
    return Files.isDirectory(place);
  }

  /** Checks for open files itself, since WinFsp unmounts a drive even if it is in use. */
  @Override
  public void unmount(Connection connection) throws MountException {
    if (!connection.guard.closeIfIdle()) {
      throw new DriveBusyException("a program has files open on " + connection.place);
    }
    connection.exit();
  }

  @Override
  public void forceUnmount(Connection connection) {
    connection.exit();
  }
}
