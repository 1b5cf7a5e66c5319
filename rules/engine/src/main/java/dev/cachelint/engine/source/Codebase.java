package dev.cachelint.engine.source;

import dev.cachelint.engine.index.WordIndex;
import java.util.List;
import java.util.function.Function;

/**
 * The code under analysis.
 *
 * @param files every file whose wrappers and constants may matter, in a stable order
 * @param complete false when some of the module's own sources cannot be seen, as in an incremental build
 * @param dependencies what each file's module can call
 * @param words the index of the files, which an editor keeps from one analysis to the next
 */
public record Codebase(
        List<SourceFile> files,
        Library library,
        boolean complete,
        Function<SourceFile, Dependencies> dependencies,
        Configuration configuration,
        WordIndex words) {
    public Codebase(
            List<SourceFile> files,
            Library library,
            boolean complete,
            Function<SourceFile, Dependencies> dependencies,
            Configuration configuration) {
        this(files, library, complete, dependencies, configuration, indexOf(files));
    }

    public static WordIndex indexOf(List<? extends SourceFile> files) {
        return new WordIndex(files.stream().map(SourceFile::vocabulary).toList());
    }
}
