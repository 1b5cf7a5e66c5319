/** A two-tier read-through cache that protects the database. Start at {@link dev.cachelint.guard.GuardedCache}. */
@NullMarked
package dev.cachelint.guard;

import org.jspecify.annotations.NullMarked;
