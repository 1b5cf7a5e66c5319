/** What a front end gives the engine. */
@NullMarked
package dev.cachelint.engine.source;

import org.jspecify.annotations.NullMarked;
