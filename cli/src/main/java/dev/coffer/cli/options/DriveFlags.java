package dev.coffer.cli.options;

import dev.coffer.app.drive.DriveOptions;
import dev.coffer.cli.term.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that shows a drive. */
public final class DriveFlags {
  public static final String AUTO = "auto";
  private static final List<String> FRONTENDS =
      List.of(AUTO, "fuse", "jnr-fuse", "fuse-t", "winfsp", "winfsp-network", "webdav");

  @Option(
      names = "--allow-other",
      description = "Let other users in, as far as the files' modes allow.")
  boolean allowOther;

  @Option(
      names = "--frontend",
      paramLabel = "NAME",
      converter = FrontendName.class,
      description =
          "auto (the default), fuse, jnr-fuse, fuse-t, winfsp, winfsp-network or webdav. Without a MOUNTPOINT, webdav only serves.")
  String frontend = AUTO;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "Serve WebDAV on this port, or with 0 on any, instead of the vault's usual one.")
  @Nullable Integer port;

  @Option(
      names = "--idle",
      paramLabel = "TIME",
      description = "Lock after this long without use, such as 10m.")
  public Duration idle = Duration.ZERO;

  @Option(
      names = "--direct-io",
      description =
          "Keep file content out of the system's cache. Files then cannot be mapped as shared memory.")
  boolean directIo;

  @Option(names = "--noexec", description = "Let no program be run from the drive. Linux only.")
  boolean noExec;

  public DriveOptions options() throws UsageException {
    if (port != null && (port < 0 || port > 65535)) {
      throw new UsageException("--port must be from 0 to 65535");
    }
    return new DriveOptions(
        frontend.equals(AUTO) ? null : frontend, allowOther, directIo, port, noExec);
  }

  /** Accepts the name of any frontend, and {@code auto}. */
  public static final class FrontendName implements ITypeConverter<String> {
    @Override
    public String convert(String name) {
      String known = name.toLowerCase(Locale.ROOT);
      if (!FRONTENDS.contains(known)) {
        throw new TypeConversionException(
            "'" + name + "' is none of " + String.join(", ", FRONTENDS));
      }
      return known;
    }
  }
}
