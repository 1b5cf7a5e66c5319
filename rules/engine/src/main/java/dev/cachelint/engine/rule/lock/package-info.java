/** Rules about distributed locks, and waiting for them. */
@NullMarked
package dev.cachelint.engine.rule.lock;

import org.jspecify.annotations.NullMarked;
