/** A project's choices. {@link dev.cachelint.engine.settings.Policy} applies them to findings. */
@NullMarked
package dev.cachelint.engine.settings;

import org.jspecify.annotations.NullMarked;
