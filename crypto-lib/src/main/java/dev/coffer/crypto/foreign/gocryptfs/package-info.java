/** Internal: the configuration, names and content of gocryptfs. */
@NullMarked
package dev.coffer.crypto.foreign.gocryptfs;

import org.jspecify.annotations.NullMarked;
