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

    /** Also one that names only some keys of the family, as {@code page:home:*} does of {@code page:*:*}: they share a TTL. */
    public Optional<String> touching(String family) {
        return covering(family)
                .or(() -> family.startsWith("*")
                        ? Optional.empty()
                        : patterns.stream()
                                .filter(pattern -> new KeyPatterns(List.of(family))
                                        .covering(pattern)
                                        .isPresent())
                                .findFirst());
    }
}
