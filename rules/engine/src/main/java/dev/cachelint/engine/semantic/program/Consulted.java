package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.index.WordIndex;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What an analysis has looked at: the files that {@link Program} gave it, the words that it looked up, and the names
 * that every file declares. An edit of anything else cannot change what it found.
 */
public final class Consulted {

    private final Set<Path> files = new HashSet<>();
    private final Set<String> types = new HashSet<>();

    Consulted() {}

    public List<SourceFile> add(List<SourceFile> given) {
        given.forEach(file -> files.add(file.path()));
        return given;
    }

    /** Stands for every file that declares a class of this simple name. */
    void addType(String simpleName) {
        types.add(simpleName);
    }

    public boolean isTouchedBy(SourceFile before, SourceFile after, WordIndex words) {
        Vocabulary old = before.vocabulary();
        Vocabulary now = after.vocabulary();
        return files.contains(before.path())
                || old.types().stream().anyMatch(types::contains)
                || !old.hasSameNamesAs(now)
                || words.searched().stream().anyMatch(word -> old.mentions(word) != now.mentions(word));
    }
}
