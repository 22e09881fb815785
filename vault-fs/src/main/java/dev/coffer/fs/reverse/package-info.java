/** Internal: a plain folder, shown as a read-only vault. */
@NullMarked
package dev.coffer.fs.reverse;

import org.jspecify.annotations.NullMarked;
