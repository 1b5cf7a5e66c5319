/** The rules as Error Prone checks, over one analysis for each compilation. */
@NullMarked
package dev.cachelint.errorprone;

import org.jspecify.annotations.NullMarked;
