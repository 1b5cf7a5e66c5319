/** The threads that all caches share, and the context that goes with a task. Not API. */
@NullMarked
package dev.cachelint.guard.thread;

import org.jspecify.annotations.NullMarked;
