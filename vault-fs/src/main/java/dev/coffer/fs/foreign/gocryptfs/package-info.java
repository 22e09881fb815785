/** Internal: reads the vaults of gocryptfs. */
@NullMarked
package dev.coffer.fs.foreign.gocryptfs;

import org.jspecify.annotations.NullMarked;
