/** Numbers, durations and points in time: how large they are, and why they vary. */
@NullMarked
package dev.cachelint.engine.amount;

import org.jspecify.annotations.NullMarked;
