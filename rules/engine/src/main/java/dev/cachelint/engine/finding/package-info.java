/** What the engine reports. */
@NullMarked
package dev.cachelint.engine.finding;

import org.jspecify.annotations.NullMarked;
