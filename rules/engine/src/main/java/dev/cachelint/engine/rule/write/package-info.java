/** Rules about how a write is sent. */
@NullMarked
package dev.cachelint.engine.rule.write;

import org.jspecify.annotations.NullMarked;
