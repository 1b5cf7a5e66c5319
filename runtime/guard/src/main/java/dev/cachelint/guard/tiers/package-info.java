/** The paths of misses and writes through the tiers. Not API. */
@NullMarked
package dev.cachelint.guard.tiers;

import org.jspecify.annotations.NullMarked;
