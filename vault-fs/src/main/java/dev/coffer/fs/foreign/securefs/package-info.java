/** Internal: reads the vaults of securefs in the lite format. */
@NullMarked
package dev.coffer.fs.foreign.securefs;

import org.jspecify.annotations.NullMarked;
