/** Internal: the configuration, names and content of the lite format of securefs. */
@NullMarked
package dev.coffer.crypto.foreign.securefs;

import org.jspecify.annotations.NullMarked;
