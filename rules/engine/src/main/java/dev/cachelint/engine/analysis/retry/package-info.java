/** Loops and recursion that try again. */
@NullMarked
package dev.cachelint.engine.analysis.retry;

import org.jspecify.annotations.NullMarked;
