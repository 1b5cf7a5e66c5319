/** Jittered TTLs, writes that cannot lose their TTL, Redis locks and backoff. Needs no other library. */
@NullMarked
package dev.cachelint.runtime;

import org.jspecify.annotations.NullMarked;
