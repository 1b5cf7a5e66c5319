/** The tier in Redis, and the link to it. Not API. */
@NullMarked
package dev.cachelint.guard.redis;

import org.jspecify.annotations.NullMarked;
