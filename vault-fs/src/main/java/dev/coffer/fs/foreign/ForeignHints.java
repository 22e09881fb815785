package dev.coffer.fs.foreign;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a vault that only other tools' vaults need.
 *
 * @param byMasterKey whether the secret is gocryptfs's master key, and not a password
 * @param rcloneRemote the crypt remote whose settings are to be read from {@code rclone.conf}
 */
public record ForeignHints(boolean byMasterKey, @Nullable String rcloneRemote) {
  public static final ForeignHints NONE = new ForeignHints(false, null);
}
