/** Guards the Spring caches that are named under {@code cache-lint.caches}. The settings are the only API. */
@NullMarked
package dev.cachelint.boot;

import org.jspecify.annotations.NullMarked;
