/** What the code does with caches. Rules ask these questions, and answer none themselves. */
@NullMarked
package dev.cachelint.engine.analysis;

import org.jspecify.annotations.NullMarked;
