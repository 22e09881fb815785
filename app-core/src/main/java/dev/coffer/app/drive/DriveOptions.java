package dev.coffer.app.drive;

import org.jspecify.annotations.Nullable;

/**
 * How to show a drive. {@link MountOptions} describes the components other than the frontend.
 *
 * @param frontend a frontend's name, or null for the first that works here
 */
public record DriveOptions(
    @Nullable String frontend,
    boolean allowOther,
    boolean directIo,
    @Nullable Integer port,
    boolean noExec) {
  public static final DriveOptions DEFAULT = new DriveOptions(null, false, false, null);

  public DriveOptions(
      @Nullable String frontend, boolean allowOther, boolean directIo, @Nullable Integer port) {
    this(frontend, allowOther, directIo, port, /* noExec= */ false);
  }
}
