/** What each method does to a cache, itself or through wrappers. */
@NullMarked
package dev.cachelint.engine.analysis.operation;

import org.jspecify.annotations.NullMarked;
