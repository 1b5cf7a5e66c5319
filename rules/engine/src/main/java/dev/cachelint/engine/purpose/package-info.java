/** Tells a cache's TTL from a deadline, and a lock from any other NX write. */
@NullMarked
package dev.cachelint.engine.purpose;

import org.jspecify.annotations.NullMarked;
