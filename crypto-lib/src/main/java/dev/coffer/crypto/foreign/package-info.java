/** Internal: what the readers of other tools' vaults share. Nothing here or below can encrypt. */
@NullMarked
package dev.coffer.crypto.foreign;

import org.jspecify.annotations.NullMarked;
