/** The JavaParser front end. {@link dev.cachelint.scanner.syntax.JavaSource} is the way in. */
@NullMarked
package dev.cachelint.scanner.syntax;

import org.jspecify.annotations.NullMarked;
