/** Findings that the source itself excuses. */
@NullMarked
package dev.cachelint.engine.policy.suppression;

import org.jspecify.annotations.NullMarked;
