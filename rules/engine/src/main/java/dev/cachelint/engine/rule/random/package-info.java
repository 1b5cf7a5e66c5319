/** Rules about where jitter comes from. */
@NullMarked
package dev.cachelint.engine.rule.random;

import org.jspecify.annotations.NullMarked;
