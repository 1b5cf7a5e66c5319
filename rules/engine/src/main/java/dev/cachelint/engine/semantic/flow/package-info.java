/** One pass over a method that says what each expression is made of, and under which conditions it runs. */
@NullMarked
package dev.cachelint.engine.semantic.flow;

import org.jspecify.annotations.NullMarked;
