/** Reports, for people and for tools. */
@NullMarked
package dev.cachelint.scanner.report;

import org.jspecify.annotations.NullMarked;
