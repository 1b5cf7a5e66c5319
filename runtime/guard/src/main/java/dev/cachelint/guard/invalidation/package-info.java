/** How invalidations reach Redis and other nodes. Not API. */
@NullMarked
package dev.cachelint.guard.invalidation;

import org.jspecify.annotations.NullMarked;
