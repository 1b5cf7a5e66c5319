package dev.cachelint.engine.edit;

import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.syntax.Expr;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The units that both {@code TimeUnit} and {@code Duration} can spell. */
public enum Scale {
    MILLISECONDS("Millis", 1),
    SECONDS("Seconds", 1_000),
    MINUTES("Minutes", 60_000),
    HOURS("Hours", 3_600_000),
    DAYS("Days", 86_400_000);

    private final String word;
    private final long millis;

    Scale(String word, long millis) {
        this.word = word;
        this.millis = millis;
    }

    public static Optional<Scale> lasting(double millis) {
        return Arrays.stream(values()).filter(scale -> scale.millis == millis).findFirst();
    }

    public static Optional<Scale> named(String constant) {
        return Arrays.stream(values())
                .filter(scale -> scale.name().equals(constant))
                .findFirst();
    }

    /** Of {@code TimeUnit.DAYS} or an imported {@code DAYS}. A constant of the project may change, so it has none. */
    public static Optional<Scale> spelt(@Nullable Expr unit) {
        boolean plain = unit instanceof Expr.Name
                || (unit instanceof Expr.Select select
                        && TypeGroup.CONCURRENT_UNIT.has(Outline.nameOf(select.target())));
        return named(plain ? Outline.nameOf(unit) : "");
    }

    /** A length as a Duration in the largest unit that counts it exactly. */
    public static String literal(long millis, Rewrite rewrite) {
        Scale scale = largestIn(millis);
        long count = millis / scale.millis;
        return scale.factory(rewrite) + count + (count > Integer.MAX_VALUE ? "L)" : ")");
    }

    /** Such as "1 day" or "90 minutes". */
    public static String inWords(long millis) {
        Scale scale = largestIn(millis);
        String unit = scale.plural();
        return millis / scale.millis + " " + (millis == scale.millis ? unit.substring(0, unit.length() - 1) : unit);
    }

    private static Scale largestIn(long millis) {
        return Arrays.stream(values())
                .filter(each -> millis % each.millis == 0)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    public String plural() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** As in {@code ofMillis} and {@code toMillis}. */
    public String word() {
        return word;
    }

    public long millis() {
        return millis;
    }

    /** Such as {@code Duration.ofDays(}. */
    public String factory(Rewrite rewrite) {
        return rewrite.duration() + ".of" + word + "(";
    }
}
