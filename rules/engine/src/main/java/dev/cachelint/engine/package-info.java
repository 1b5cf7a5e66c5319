/** The analysis, shared by every front end. {@link dev.cachelint.engine.Linter} is the way in. */
@NullMarked
package dev.cachelint.engine;

import org.jspecify.annotations.NullMarked;
