/** Rewrites text: patches, imports and layout. */
@NullMarked
package dev.cachelint.engine.edit;

import org.jspecify.annotations.NullMarked;
