package dev.cachelint.engine.knowledge;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The keys that a project's settings call caches or deadlines. In a pattern, {@code *} stands for any text. */
public record KeyPatterns(List<String> patterns) {
    public static final KeyPatterns NONE = new KeyPatterns(List.of());

    /** The longest that covers every key of a family such as {@code country:code:*}. */
    public Optional<String> covering(String family) {
        return patterns.stream()
                .filter(pattern -> family.matches(Pattern.quote(pattern).replace("*", "\\E(?s:.*)\\Q")))
                .max(Comparator.comparingInt(String::length));
    }
}
