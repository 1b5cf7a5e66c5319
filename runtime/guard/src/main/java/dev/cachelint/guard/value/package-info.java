/** Values: how they are decoded, copied and timed. Not API. */
@NullMarked
package dev.cachelint.guard.value;

import org.jspecify.annotations.NullMarked;
