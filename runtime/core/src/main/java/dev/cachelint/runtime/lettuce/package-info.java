/** The adapter for Lettuce 6 and 7. */
@NullMarked
package dev.cachelint.runtime.lettuce;

import org.jspecify.annotations.NullMarked;
