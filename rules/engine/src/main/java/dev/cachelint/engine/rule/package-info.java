/** One class a rule. */
@NullMarked
package dev.cachelint.engine.rule;

import org.jspecify.annotations.NullMarked;
