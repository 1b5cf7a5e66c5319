package dev.cachelint.engine.policy.settings;

import dev.cachelint.engine.finding.RuleId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads names that people type. A wrong one gives an {@link IllegalArgumentException} that suggests the right one. */
public final class Spelling {
    private Spelling() {}

    public static RuleId rule(String name) {
        return RuleId.named(name).orElseThrow(() -> new IllegalArgumentException(unknownRule(name)));
    }

    /** The constant whose name this is, in any case and with hyphens for underscores. */
    public static <E extends Enum<E>> E choice(String what, String name, E[] choices) {
        for (E choice : choices) {
            if (label(choice).equalsIgnoreCase(name.replace('_', '-'))) {
                return choice;
            }
        }
        throw new IllegalArgumentException(
                unknown(what, name, Arrays.stream(choices).map(Spelling::label).toList()));
    }

    /** How users write a constant. */
    public static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String unknownRule(String name) {
        return unknown("rule", name, ruleNames());
    }

    static List<String> ruleNames() {
        return Arrays.stream(RuleId.values()).map(RuleId::id).toList();
    }

    static String unknown(String what, String name, List<String> known) {
        return "unknown " + what + " '" + name + "'; "
                + nearest(name, known)
                        .map(near -> "did you mean '" + near + "'?")
                        .orElse("use one of " + String.join(", ", known));
    }

    static Optional<String> nearest(String name, List<String> known) {
        String typed = name.toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(word -> distance(typed, word.toLowerCase(Locale.ROOT))))
                .filter(word -> distance(typed, word.toLowerCase(Locale.ROOT)) <= Math.max(2, word.length() * 2 / 5));
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
