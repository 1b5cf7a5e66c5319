package dev.cachelint.engine.knowledge;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A length of time as Spring Boot and Caffeine read it: {@code 10m}, {@code PT10M} or a bare number. */
public final class DurationText {
    private static final Pattern SIMPLE = Pattern.compile("([+-]?\\d+)([a-z]{0,2})");
    private static final Map<String, Double> UNITS =
            Map.of("ns", 1e-6, "us", 1e-3, "ms", 1.0, "s", 1e3, "m", 6e4, "h", 3.6e6, "d", 8.64e7);

    private DurationText() {}

    /** In the largest unit that leaves no fraction. */
    public static String of(double millis) {
        String unit = Stream.of("d", "h", "m", "s")
                .filter(each -> millis % UNITS.getOrDefault(each, 1.0) == 0)
                .findFirst()
                .orElse("ms");
        return (long) (millis / UNITS.getOrDefault(unit, 1.0)) + unit;
    }

    /** A bare number counts units of the given length. */
    public static Optional<Double> millis(String text, double bare) {
        Matcher simple = SIMPLE.matcher(text.toLowerCase(Locale.ROOT));
        if (simple.matches()) {
            return (simple.group(2).isEmpty() ? Optional.of(bare) : Optional.ofNullable(UNITS.get(simple.group(2))))
                    .map(unit -> Double.parseDouble(simple.group(1)) * unit);
        }
        try {
            return Optional.of((double) Duration.parse(text).toMillis());
        } catch (DateTimeParseException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
