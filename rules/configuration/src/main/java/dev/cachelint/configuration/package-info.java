/** Reads Spring's configuration files. {@link dev.cachelint.configuration.ConfigurationFiles} is the way in. */
@NullMarked
package dev.cachelint.configuration;

import org.jspecify.annotations.NullMarked;
