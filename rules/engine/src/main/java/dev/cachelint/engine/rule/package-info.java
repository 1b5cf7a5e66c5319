/** What all rules share. Each rule stands in a package below, beside its messages and its fix. */
@NullMarked
package dev.cachelint.engine.rule;

import org.jspecify.annotations.NullMarked;
