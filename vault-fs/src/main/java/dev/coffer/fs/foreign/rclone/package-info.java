/** Internal: reads the folders of rclone's crypt remotes. */
@NullMarked
package dev.coffer.fs.foreign.rclone;

import org.jspecify.annotations.NullMarked;
