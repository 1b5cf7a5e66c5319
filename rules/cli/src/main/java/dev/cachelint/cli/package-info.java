/** The command line. */
@NullMarked
package dev.cachelint.cli;

import org.jspecify.annotations.NullMarked;
