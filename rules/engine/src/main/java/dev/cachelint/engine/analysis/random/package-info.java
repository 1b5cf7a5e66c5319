/** How generators are seeded. */
@NullMarked
package dev.cachelint.engine.analysis.random;

import org.jspecify.annotations.NullMarked;
