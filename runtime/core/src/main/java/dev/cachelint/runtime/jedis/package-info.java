/** The adapter for Jedis 4 to 8. */
@NullMarked
package dev.cachelint.runtime.jedis;

import org.jspecify.annotations.NullMarked;
