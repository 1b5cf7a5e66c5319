/** What client methods do, as data. */
@NullMarked
package dev.cachelint.engine.catalogue;

import org.jspecify.annotations.NullMarked;
