/** Tells a cache's TTL from a deadline, and a lock from any other NX write. */
@NullMarked
package dev.cachelint.engine.analysis.family;

import org.jspecify.annotations.NullMarked;
