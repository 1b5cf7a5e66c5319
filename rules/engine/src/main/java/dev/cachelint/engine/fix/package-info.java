/** Turns faults into edits of the text that the user wrote. */
@NullMarked
package dev.cachelint.engine.fix;

import org.jspecify.annotations.NullMarked;
