/** Internal: the configuration, names and content of EncFS 1.x. */
@NullMarked
package dev.coffer.crypto.foreign.encfs;

import org.jspecify.annotations.NullMarked;
