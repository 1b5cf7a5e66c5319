package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Units of time, in milliseconds, as the JDK and authors name them. NaN is unknown. */
public final class Units {
    private static final Map<String, Double> JDK = Map.of(
            "nanos",
            1e-6,
            "nanoseconds",
            1e-6,
            "micros",
            1e-3,
            "microseconds",
            1e-3,
            "millis",
            1.0,
            "milliseconds",
            1.0,
            "seconds",
            1e3,
            "minutes",
            6e4,
            "hours",
            36e5,
            "days",
            864e5);
    private static final Map<String, Double> STATED = Map.of(
            "millis",
            1.0,
            "milliseconds",
            1.0,
            "ms",
            1.0,
            "mills",
            1.0,
            "msec",
            1.0,
            "seconds",
            1e3,
            "secs",
            1e3,
            "sec",
            1e3);

    /** In {@code TEN_SECONDS} the unit belongs to the name's own number, and the value may be in any. */
    private static final Set<String> QUANTITIES = Set.of(
            "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "fifteen", "twenty",
            "thirty", "forty", "fifty", "sixty", "ninety", "hundred", "half", "few", "per", "to");

    private Units() {}

    /** Of {@code SECONDS}, or of the end of {@code ofSeconds} or {@code toSeconds}; also Jedis's "EX" and "PX". */
    static double named(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return lower.equals("ex")
                ? 1e3
                : lower.equals("px") ? 1 : lower.equals("weeks") ? 6048e5 : JDK.getOrDefault(lower, Double.NaN);
    }

    /** What a variable's or getter's name says of its value. */
    static double statedBy(String name) {
        List<String> words = Words.of(name);
        if (words.isEmpty() || name.chars().anyMatch(Character::isDigit)) {
            return Double.NaN;
        }
        String before = words.size() > 1 ? words.get(words.size() - 2) : "";
        if (QUANTITIES.contains(before) || words.contains("per") || before.equals("nano") || before.equals("micro")) {
            return Double.NaN;
        }
        String last = words.get(words.size() - 1);
        return before.startsWith("mill") && last.startsWith("sec") ? 1 : STATED.getOrDefault(last, Double.NaN);
    }

    /** Such as {@code 3600 s}, or {@code 250 ms} where seconds would have a fraction. */
    public static String format(double millis) {
        return millis % 1_000 == 0 ? (long) (millis / 1_000) + " s" : (long) millis + " ms";
    }
}
