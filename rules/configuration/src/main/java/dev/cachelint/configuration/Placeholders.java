package dev.cachelint.configuration;

import dev.cachelint.engine.source.ConfiguredValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Fills in <code>${name}</code> and <code>${name:default}</code> as one profile sees them. */
final class Placeholders {
    /** What the build fills in, and Spring's expressions. */
    private static final Pattern FILLED_ELSEWHERE = Pattern.compile("@[\\w.-]+@|#\\{");

    /** A secret is never followed, so that it cannot get into a report as part of another value. */
    private static final Pattern SECRET =
            Pattern.compile("(?i).*(pass(word|wd|phrase)?|pwd|secret|credentials?|(api|access|private|secret).?key)");

    /** No TTL or key prefix is longer, and values that repeat each other can double at each step. */
    private static final int LONGEST = 1_000;

    private final Function<String, List<ConfiguredValue>> written;
    private final String profile;
    private final Map<String, Optional<String>> known = new HashMap<>();

    Placeholders(Function<String, List<ConfiguredValue>> written, String profile) {
        this.written = written;
        this.profile = profile;
    }

    /** Empty when only a build or a deployment can tell. */
    Optional<String> fill(String text) {
        StringBuilder filled = new StringBuilder();
        int at = 0;
        for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", at)) {
            int close = closingBrace(text, open);
            Optional<String> value = close < 0 || close > LONGEST
                    ? Optional.empty()
                    : placeholder(text.substring(open + "${".length(), close));
            if (value.isEmpty()) {
                return value;
            }
            filled.append(text, at, open).append(value.get());
            at = close + 1;
        }
        return Optional.of(filled.append(text, at, text.length()).toString().strip())
                .filter(all -> all.length() <= LONGEST
                        && !FILLED_ELSEWHERE.matcher(all).find());
    }

    private static int closingBrace(String text, int open) {
        int depth = 0;
        for (int at = open; at < text.length(); at++) {
            if (text.charAt(at) == '{') {
                depth++;
            } else if (text.charAt(at) == '}' && --depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private Optional<String> placeholder(String inside) {
        String[] nameAndDefault = inside.split(":", 2);
        String name = nameAndDefault[0].strip();
        if (name.contains("${") || name.contains("*")) {
            return Optional.empty();
        }
        List<ConfiguredValue> values = written.apply(name);
        Optional<String> text = lastIn(profile, values).or(() -> lastIn("", values));
        if (text.isEmpty()) {
            return nameAndDefault.length == 2 ? fill(nameAndDefault[1]) : Optional.empty();
        }
        // It is unknown while it is being filled, which ends a circle of names.
        if (known.putIfAbsent(name, Optional.empty()) == null
                && !SECRET.matcher(name).matches()) {
            known.put(name, fill(text.get()));
        }
        return known.getOrDefault(name, Optional.empty());
    }

    private static Optional<String> lastIn(String profile, List<ConfiguredValue> values) {
        return values.stream()
                .filter(value -> value.profile().equals(profile))
                .reduce((earlier, later) -> later)
                .flatMap(ConfiguredValue::text);
    }
}
