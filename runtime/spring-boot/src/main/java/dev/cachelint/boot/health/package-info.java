/** Health and metrics for Actuator. */
@NullMarked
package dev.cachelint.boot.health;

import org.jspecify.annotations.NullMarked;
