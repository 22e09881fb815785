/** Describes a stack of storage layers: as a user plans it, and as its stores record it. */
@NullMarked
package dev.coffer.fs.stack;

import org.jspecify.annotations.NullMarked;
