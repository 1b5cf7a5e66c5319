/** What libraries do and what words mean, read from data files. No other package lists library names. */
@NullMarked
package dev.cachelint.engine.knowledge;

import org.jspecify.annotations.NullMarked;
