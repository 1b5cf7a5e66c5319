/** Per-entry expiry for Caffeine 2.9 and 3. */
@NullMarked
package dev.cachelint.runtime.caffeine;

import org.jspecify.annotations.NullMarked;
