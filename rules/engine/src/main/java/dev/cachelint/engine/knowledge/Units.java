package dev.cachelint.engine.knowledge;

import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Locale;

/** Units of time, in milliseconds, as the JDK and authors name them. NaN is unknown. */
public final class Units {
    private Units() {}

    /** Of {@code SECONDS}, or of the end of {@code ofSeconds}; also Redis's "EX" and "PX". */
    public static double named(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "nanos", "nanoseconds" -> 1e-6;
            case "micros", "microseconds" -> 1e-3;
            case "millis", "milliseconds", "ms", "px" -> 1;
            case "seconds", "second", "ex" -> 1e3;
            case "minutes", "minute" -> 6e4;
            case "hours", "hour" -> 36e5;
            case "days", "day" -> 864e5;
            case "weeks" -> 6048e5;
            default -> Double.NaN;
        };
    }

    /** What a variable's or getter's name says of its value. */
    public static double statedBy(String name) {
        List<String> words = Words.of(name);
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        String before = words.size() > 1 ? words.get(words.size() - 2) : "";
        if ((!Term.MILLIS.has(last) && !Term.SECONDS.has(last))
                || Term.QUANTITY.has(before)
                || words.contains("per")
                || name.chars().anyMatch(Character::isDigit)) {
            return Double.NaN;
        }
        return Term.MILLIS.has(last) || before.startsWith("mill") ? 1 : 1e3;
    }

    /** In the largest unit that counts it exactly: "7 days", "90 minutes", "250 ms". */
    public static String format(double millis) {
        for (String unit : List.of("day", "hour", "minute", "second")) {
            long count = (long) (millis / named(unit));
            if (count != 0 && millis % named(unit) == 0) {
                return count + " " + unit + (count == 1 ? "" : "s");
            }
        }
        return (long) millis + " ms";
    }
}
