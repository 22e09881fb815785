/** Internal: reads the vaults of CryFS. */
@NullMarked
package dev.coffer.fs.foreign.cryfs;

import org.jspecify.annotations.NullMarked;
