/**
 * Stores that stack: mirror, split, erasure and padding. Internal; docs/layers.md has the formats.
 */
@NullMarked
package dev.coffer.fs.layers;

import org.jspecify.annotations.NullMarked;
