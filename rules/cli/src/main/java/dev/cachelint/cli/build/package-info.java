/** The work of the Maven goals and the Gradle tasks. */
@NullMarked
package dev.cachelint.cli.build;

import org.jspecify.annotations.NullMarked;
