/** Numbers, durations and points in time: how large they are, and why they vary. */
@NullMarked
package dev.cachelint.engine.analysis.amount;

import org.jspecify.annotations.NullMarked;
