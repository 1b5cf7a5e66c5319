package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.DataFile;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.source.SourceFile;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells from their words alone which files name a client, or a wrapper that has no source. */
final class ClientFiles {
    /** The first words of a package tell its library. */
    private static final int LIBRARY_WORDS = 3;

    private ClientFiles() {}

    /** By the class's simple name. */
    static Map<String, BitSet> in(Program program, Catalogue catalogue) {
        Map<String, BitSet> naming = new TreeMap<>();
        for (String type : catalogue.types()) {
            List<String> words = DataFile.words(type.replace('.', ' '));
            String name = words.get(words.size() - 1);
            BitSet files = program.positionsMentioning(name);
            for (int i = 0; i < Math.min(LIBRARY_WORDS, words.size() - 1) && !files.isEmpty(); i++) {
                files.and(program.positionsMentioning(words.get(i)));
            }
            naming.computeIfAbsent(name, absent -> new BitSet()).or(files);
        }
        for (String name : program.redisNames()) {
            boolean unimplemented = program.withHeirNames(name).size() == 1
                    && program.filesDeclaring(name).stream()
                            .map(SourceFile::vocabulary)
                            .anyMatch(words -> words.topLevelTypes().contains(name) && words.mentions("interface"));
            if (unimplemented || !program.declares(name)) {
                naming.put(name, program.positionsMentioning(name));
            }
        }
        return naming;
    }
}
