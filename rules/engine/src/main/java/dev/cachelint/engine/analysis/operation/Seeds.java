package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.DataFile;
import dev.cachelint.engine.semantic.program.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells from a file's words alone whether the analysis must start there. */
final class Seeds {
    private static final List<String> SPREAD_WORDS =
            List.of(Vocabulary.SEEDED, "setSeed", Vocabulary.REMAINDER, "floorMod");

    private final Program program;

    /** The simple names of client classes, by the words of the package that a file must import them from. */
    private final Map<List<String>, List<String>> clients = new HashMap<>();

    Seeds(Catalogue catalogue, Program program) {
        this.program = program;
        for (String type : catalogue.types()) {
            List<String> words = DataFile.words(type.replace('.', ' '));
            // The first three words tell the library.
            List<String> library = new ArrayList<>(words.subList(0, Math.min(3, words.size() - 1)));
            Collections.reverse(library);
            clients.computeIfAbsent(library, absent -> new ArrayList<>()).add(words.get(words.size() - 1));
        }
    }

    boolean matter(Vocabulary words) {
        for (String name : words.redisNames()) {
            if (!program.names().isDeclared(name)
                    || (words.topLevelTypes().contains(name) && words.mentions("interface"))) {
                return true;
            }
        }
        for (Map.Entry<List<String>, List<String>> library : clients.entrySet()) {
            if (mentionsAll(words, library.getKey()) && words.mentionsAny(library.getValue())) {
                return true;
            }
        }
        return words.mentionsAny(SPREAD_WORDS);
    }

    private static boolean mentionsAll(Vocabulary words, List<String> wanted) {
        for (String word : wanted) {
            if (!words.mentions(word)) {
                return false;
            }
        }
        return true;
    }
}
