/** Redis keys, as text with wildcards. */
@NullMarked
package dev.cachelint.engine.analysis.key;

import org.jspecify.annotations.NullMarked;
