/** The adapter for Spring Data Redis 2.7 to 4, and per-entry expiry for Spring Cache. */
@NullMarked
package dev.cachelint.runtime.spring;

import org.jspecify.annotations.NullMarked;
