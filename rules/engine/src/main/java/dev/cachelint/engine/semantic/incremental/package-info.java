/** Remembers answers with what they were worked out from, so that an edit redoes only those that depend on it. */
@NullMarked
package dev.cachelint.engine.semantic.incremental;

import org.jspecify.annotations.NullMarked;
