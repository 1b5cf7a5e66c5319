/** Spring's cache on top of the guard. */
@NullMarked
package dev.cachelint.boot.cache;

import org.jspecify.annotations.NullMarked;
