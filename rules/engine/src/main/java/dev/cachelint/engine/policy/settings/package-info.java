/** A project's choices. {@link dev.cachelint.engine.policy.settings.Policy} applies them to findings. */
@NullMarked
package dev.cachelint.engine.policy.settings;

import org.jspecify.annotations.NullMarked;
