/** The Maven goals. */
@NullMarked
package dev.cachelint.maven;

import org.jspecify.annotations.NullMarked;
