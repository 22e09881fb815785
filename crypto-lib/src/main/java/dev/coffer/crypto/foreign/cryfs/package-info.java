/** Internal: the configuration and the blocks of CryFS. */
@NullMarked
package dev.coffer.crypto.foreign.cryfs;

import org.jspecify.annotations.NullMarked;
