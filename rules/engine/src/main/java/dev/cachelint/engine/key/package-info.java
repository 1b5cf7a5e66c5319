/** Redis keys, as text with holes. */
@NullMarked
package dev.cachelint.engine.key;

import org.jspecify.annotations.NullMarked;
