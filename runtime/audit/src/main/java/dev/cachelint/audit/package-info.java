/** Reads the TTLs of a live Redis, and finds the moments at which many keys expire. */
@NullMarked
package dev.cachelint.audit;

import org.jspecify.annotations.NullMarked;
