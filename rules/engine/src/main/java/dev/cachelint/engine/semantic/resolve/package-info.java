/** Which type, field, method or catalogue row a value means, and what stands behind it. */
@NullMarked
package dev.cachelint.engine.semantic.resolve;

import org.jspecify.annotations.NullMarked;
