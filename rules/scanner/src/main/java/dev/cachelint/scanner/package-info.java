/** Checks source folders. {@link dev.cachelint.scanner.Project} is the way in; {@link dev.cachelint.scanner.Target} starts from paths. */
@NullMarked
package dev.cachelint.scanner;

import org.jspecify.annotations.NullMarked;
