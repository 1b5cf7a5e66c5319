/** Findings that the source itself excuses. */
@NullMarked
package dev.cachelint.engine.suppression;

import org.jspecify.annotations.NullMarked;
