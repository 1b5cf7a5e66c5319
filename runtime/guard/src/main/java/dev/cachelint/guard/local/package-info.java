/** The tier in this process. Not API. */
@NullMarked
package dev.cachelint.guard.local;

import org.jspecify.annotations.NullMarked;
