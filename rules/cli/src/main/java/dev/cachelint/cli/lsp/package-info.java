/** The language server: findings and fixes for the text in an editor. */
@NullMarked
package dev.cachelint.cli.lsp;

import org.jspecify.annotations.NullMarked;
