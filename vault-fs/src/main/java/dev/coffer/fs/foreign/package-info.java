/** Internal: recognises the vaults of other tools, which Coffer only reads. */
@NullMarked
package dev.coffer.fs.foreign;

import org.jspecify.annotations.NullMarked;
