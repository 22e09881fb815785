/** Internal: the read-only volume over another tool's vault, and access to its untrusted folder. */
@NullMarked
package dev.coffer.fs.foreign.base;

import org.jspecify.annotations.NullMarked;
