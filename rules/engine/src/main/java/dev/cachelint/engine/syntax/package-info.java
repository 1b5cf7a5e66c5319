/**
 * Java source as the rules see it. The model is syntax only and holds just what the author wrote: nothing that a
 * compiler or Lombok generated. Both front ends lower one text to equal models, and the engine resolves the names, so
 * they cannot disagree. Equality is structural and deep; key maps by identity.
 */
@NullMarked
package dev.cachelint.engine.syntax;

import org.jspecify.annotations.NullMarked;
