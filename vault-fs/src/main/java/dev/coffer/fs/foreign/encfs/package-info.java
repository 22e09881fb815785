/** Internal: reads the vaults of EncFS. */
@NullMarked
package dev.coffer.fs.foreign.encfs;

import org.jspecify.annotations.NullMarked;
