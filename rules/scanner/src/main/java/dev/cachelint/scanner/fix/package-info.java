/** Applies fixes to a project's files, or shows them as a diff. */
@NullMarked
package dev.cachelint.scanner.fix;

import org.jspecify.annotations.NullMarked;
