/** Hand-made locks, and the deletes that release them. */
@NullMarked
package dev.cachelint.engine.analysis.lock;

import org.jspecify.annotations.NullMarked;
