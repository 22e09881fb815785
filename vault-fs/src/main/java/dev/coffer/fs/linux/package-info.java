/**
 * Internal: Linux's own calls for files, where those of {@code java.nio} are too few or too slow.
 */
@NullMarked
package dev.coffer.fs.linux;

import org.jspecify.annotations.NullMarked;
