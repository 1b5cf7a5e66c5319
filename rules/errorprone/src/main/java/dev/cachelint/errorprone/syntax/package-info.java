/**
 * The javac front end. It parses a file's text again rather than read the compilation's own trees, which Lombok has
 * rewritten, attribution has added to, and code generation may already have taken apart. Few files are ever parsed, so
 * that costs little, and the model holds only what the author wrote.
 */
@NullMarked
package dev.cachelint.errorprone.syntax;

import org.jspecify.annotations.NullMarked;
