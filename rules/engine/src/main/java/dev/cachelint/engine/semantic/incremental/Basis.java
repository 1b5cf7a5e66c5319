package dev.cachelint.engine.semantic.incremental;

/** Something that an answer was worked out from. */
interface Basis {
    /** Whether asking for it now would give the same. */
    boolean holds();
}
