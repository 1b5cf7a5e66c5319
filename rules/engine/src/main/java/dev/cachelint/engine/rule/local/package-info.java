/** Rules about in-process caches. */
@NullMarked
package dev.cachelint.engine.rule.local;

import org.jspecify.annotations.NullMarked;
