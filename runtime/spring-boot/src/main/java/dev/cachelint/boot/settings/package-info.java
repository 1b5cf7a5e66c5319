/** The settings, and what they make of a builder. */
@NullMarked
package dev.cachelint.boot.settings;

import org.jspecify.annotations.NullMarked;
