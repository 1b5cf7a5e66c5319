/** Rules on how keys are read. */
@NullMarked
package dev.cachelint.engine.rule.read;

import org.jspecify.annotations.NullMarked;
