/** The words of each file, which tell without parsing whether it can matter. */
@NullMarked
package dev.cachelint.engine.index;

import org.jspecify.annotations.NullMarked;
