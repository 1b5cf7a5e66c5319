/** The project's classes and their members, found by name and parsed only when looked into. */
@NullMarked
package dev.cachelint.engine.semantic.program;

import org.jspecify.annotations.NullMarked;
