/** Internal: the settings, names and content of rclone's crypt remotes. */
@NullMarked
package dev.coffer.crypto.foreign.rclone;

import org.jspecify.annotations.NullMarked;
