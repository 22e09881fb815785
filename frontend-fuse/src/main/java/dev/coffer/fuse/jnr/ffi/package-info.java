/** Internal: the memory and the functions that the adapter shares with a driver's library. */
@NullMarked
package dev.coffer.fuse.jnr.ffi;

import org.jspecify.annotations.NullMarked;
