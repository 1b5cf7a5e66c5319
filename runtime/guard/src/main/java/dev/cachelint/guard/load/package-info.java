/** The way to the database: permits and the breaker. Not API. */
@NullMarked
package dev.cachelint.guard.load;

import org.jspecify.annotations.NullMarked;
