/** The rules' pages, as packaged from the documentation. */
@NullMarked
package dev.cachelint.scanner.manual;

import org.jspecify.annotations.NullMarked;
