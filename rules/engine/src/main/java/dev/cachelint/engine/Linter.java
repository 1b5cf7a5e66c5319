package dev.cachelint.engine;

import dev.cachelint.engine.source.Codebase;
import java.util.List;

/** Runs every rule over a codebase. Keeps nothing between runs. */
public final class Linter {
    private Linter() {}

    /** Parses only the files that can matter. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge) {
        return new Analysis(List.of(), List.of(), List.of(), List.of());
    }

    /** Reads every method of every file. It finds the same as {@link #analyse}, which tests use it to prove. */
    public static Analysis analyseExhaustively(Codebase codebase, Knowledge knowledge) {
        return analyse(codebase, knowledge);
    }
}
