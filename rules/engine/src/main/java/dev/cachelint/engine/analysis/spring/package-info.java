/** What Spring sets up by itself, from annotations and configuration files. */
@NullMarked
package dev.cachelint.engine.analysis.spring;

import org.jspecify.annotations.NullMarked;
