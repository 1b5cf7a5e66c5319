package dev.cachelint.engine.knowledge;

import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The words of {@code deadline.words}, and a project's own. */
public final class Lexicon {
    public enum Weight {
        STRONG,
        PLAIN,
        WEAK,
        CLASS
    }

    private final Map<String, Set<String>> words = DataFile.lists("deadline.words");
    private final List<String> endings = new ArrayList<>();
    private final Map<Weight, Map<String, Optional<String>>> found = new EnumMap<>(Weight.class);

    /** A project's own words are strong: whoever adds one means it. */
    public Lexicon(List<String> own) {
        for (String word : of(Weight.STRONG)) {
            if (word.startsWith("*")) {
                endings.add(word.substring(1));
            }
        }
        own.forEach(word -> of(Weight.STRONG).add(String.join("", Words.of(word))));
    }

    private Set<String> of(Weight weight) {
        return Objects.requireNonNull(words.get(weight.name()));
    }

    /** The first word of this weight in any of the names; a strong word counts as plain too. */
    public Optional<String> find(Weight weight, Collection<String> names) {
        Map<String, Optional<String>> known = found.computeIfAbsent(weight, absent -> new HashMap<>());
        for (String name : names) {
            Optional<String> word = known.computeIfAbsent(name, absent -> findIn(name, weight));
            if (word.isPresent()) {
                return word;
            }
        }
        return weight == Weight.PLAIN ? find(Weight.STRONG, names) : Optional.empty();
    }

    private Optional<String> findIn(String name, Weight weight) {
        List<String> split = Words.of(name);
        for (int i = 0; i < split.size(); i++) {
            String joined = "";
            for (int last = i; last < Math.min(split.size(), i + 3); last++) {
                joined += split.get(last);
                if (has(weight, joined, last == i)
                        || (joined.endsWith("s") && has(weight, joined.substring(0, joined.length() - 1), last == i))) {
                    return Optional.of(joined);
                }
            }
        }
        return Optional.empty();
    }

    private boolean has(Weight weight, String word, boolean single) {
        return of(weight).contains(word)
                || (single && weight == Weight.STRONG && endings.stream().anyMatch(word::endsWith));
    }
}
