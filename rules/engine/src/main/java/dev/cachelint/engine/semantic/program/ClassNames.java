package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which files declare which classes, and what these extend. It knows simple names alone, and parses no file. */
final class ClassNames {
    private final Map<String, List<SourceFile>> declaring = new HashMap<>();
    private final Set<String> redisNames = new HashSet<>();
    private final Map<String, Set<String>> heirs = new HashMap<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<String, List<String>> allHeirs = new HashMap<>();
    private final Map<String, List<String>> allSupertypes = new HashMap<>();

    ClassNames(List<SourceFile> files) {
        for (SourceFile file : files) {
            redisNames.addAll(file.vocabulary().redisNames());
            for (String name : file.vocabulary().types()) {
                declaring.computeIfAbsent(name, absent -> new ArrayList<>(1)).add(file);
            }
            for (Vocabulary.Heir heir : file.vocabulary().heirs()) {
                if (!heir.isArgument()) {
                    supertypes
                            .computeIfAbsent(heir.name(), absent -> new LinkedHashSet<>())
                            .add(heir.supertype());
                }
                heirs.computeIfAbsent(heir.supertype(), absent -> new LinkedHashSet<>())
                        .add(heir.name());
            }
        }
    }

    List<SourceFile> filesDeclaring(String name) {
        return declaring.getOrDefault(name, List.of());
    }

    Set<String> redisNames() {
        return redisNames;
    }

    boolean hasHeirs(String name) {
        return heirs.containsKey(name);
    }

    List<String> withHeirs(String name) {
        return allHeirs.computeIfAbsent(name, absent -> closure(name, heirs));
    }

    List<String> withSupertypes(String name) {
        return allSupertypes.computeIfAbsent(name, absent -> closure(name, supertypes));
    }

    private static List<String> closure(String first, Map<String, Set<String>> next) {
        Set<String> found = new LinkedHashSet<>();
        for (Deque<String> pending = new ArrayDeque<>(List.of(first)); !pending.isEmpty(); ) {
            String name = pending.remove();
            if (found.add(name)) {
                pending.addAll(next.getOrDefault(name, Set.of()));
            }
        }
        return List.copyOf(found);
    }
}
