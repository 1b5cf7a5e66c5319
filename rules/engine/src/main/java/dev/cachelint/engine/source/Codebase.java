package dev.cachelint.engine.source;

import java.util.List;
import java.util.function.Function;

/**
 * The code under analysis.
 *
 * @param files every file whose wrappers and constants may matter, in a stable order
 * @param complete false when some of the module's own sources cannot be seen, as in an incremental build
 * @param dependencies what each file's module can call
 */
public record Codebase(
        List<SourceFile> files,
        Library library,
        boolean complete,
        Function<SourceFile, Dependencies> dependencies,
        Configuration configuration) {}
