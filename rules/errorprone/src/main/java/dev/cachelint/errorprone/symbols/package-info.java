/** What javac knows beyond the source text: the compilation's files, and the classes on its classpath. */
@NullMarked
package dev.cachelint.errorprone.symbols;

import org.jspecify.annotations.NullMarked;
