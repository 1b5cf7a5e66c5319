/** Lengths of time as the source spells them, for fixes that change one. */
@NullMarked
package dev.cachelint.engine.rule.length;

import org.jspecify.annotations.NullMarked;
