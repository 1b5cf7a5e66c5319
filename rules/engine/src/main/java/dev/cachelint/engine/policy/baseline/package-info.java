/** Findings that a project has accepted for now. */
@NullMarked
package dev.cachelint.engine.policy.baseline;

import org.jspecify.annotations.NullMarked;
