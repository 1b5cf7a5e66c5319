package dev.cachelint.errorprone.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.byLessThan;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What alone may differ between a case and its fixed twin. The first word of the case's name says which. */
enum Difference {
    SAME,
    /** The setup has no fix for the fault, or for only a part of it. */
    UNFIXED,
    /** No expire is sent on its own. */
    JOINED,
    /** The expire stays, and the write carries the TTL too. */
    REPEATED,
    /** TTLs of an hour are spread below it. */
    SPREAD,
    /** TTLs that could be anything are spread below an hour. */
    BOUNDED,
    /** A lock that has passed to another holder stays. */
    RELEASED,
    /** A lock that was not taken is not released, which threw. */
    GUARDED,
    /** A lock's key has the word "invoice" in it. */
    PREFIXED,
    /** A lock expires. */
    LEASED,
    /** An offset is a TTL. */
    MISTAKEN,
    /** The same in a cache, whose new TTL is spread too. */
    MISPLACED;

    private static final long HOUR = 3_600_000;
    private static final List<String> EXPIRES = List.of("EXPIRE", "PEXPIRE");

    static Difference of(String name) {
        return valueOf(name.split("[A-Z]", 2)[0].toUpperCase(Locale.ROOT));
    }

    void assertIsAll(Run before, Run after) {
        assertThat(after.result())
                .isEqualTo(this == GUARDED ? before.result().replace("thrown", "false") : before.result());
        switch (this) {
            case SAME -> assertSameEntries(before, after);
            case UNFIXED -> assertThat(after.values()).isEqualTo(before.values());
            case JOINED -> {
                assertSameEntries(before, after);
                assertThat(before.commands()).containsAnyElementsOf(EXPIRES);
                assertThat(after.commands()).doesNotContainAnyElementsOf(EXPIRES);
            }
            case REPEATED -> {
                assertSameEntries(before, after);
                assertThat(before.commands()).noneMatch(Difference::writesWithTtl);
                assertThat(after.commands()).anyMatch(Difference::writesWithTtl).containsAnyElementsOf(EXPIRES);
            }
            case SPREAD -> {
                assertThat(after.values()).isEqualTo(before.values());
                // The clock's remainder may tick once, and so give two values.
                assertThat(minutesByFamily(before).values()).allMatch(minutes -> minutes <= 3);
                assertSpread(after);
            }
            case BOUNDED -> {
                assertThat(after.values()).isEqualTo(before.values());
                assertThat(before.ttls().values()).allMatch(ttl -> ttl > HOUR);
                assertSpread(after);
            }
            case RELEASED -> {
                assertThat(before.values()).isEmpty();
                assertThat(after.values().values()).containsExactly("[next holder]");
            }
            case GUARDED -> {
                assertThat(before.result()).contains("thrown");
                assertSameEntries(before, after);
            }
            case PREFIXED -> {
                assertThat(after.values().toString()).containsOnlyOnce("invoice:");
                assertThat(after.values().toString().replace("invoice:", ""))
                        .isEqualTo(before.values().toString());
            }
            case LEASED -> {
                assertThat(after.values()).isEqualTo(before.values());
                assertThat(before.ttls().values()).containsExactly(-1L);
                assertTtlsBetween(after, 30_000, 30_000);
            }
            case MISTAKEN, MISPLACED -> {
                assertThat(before.values().values()).containsExactly("[" + "\0".repeat(60) + "1234]");
                assertThat(after.values().keySet()).isEqualTo(before.values().keySet());
                assertThat(after.values().values()).containsExactly("[1234]");
                assertTtlsBetween(after, this == MISPLACED ? 48_000 : 60_000, 60_000);
            }
        }
    }

    private static boolean writesWithTtl(String command) {
        return command.matches("P?SETEX|.+ (EX|PX|P?EXPIRE)\\b.*");
    }

    private static void assertSameEntries(Run before, Run after) {
        assertThat(after.values()).isEqualTo(before.values());
        before.ttls()
                .forEach((key, ttl) -> assertThat(after.ttls().get(key))
                        .as(key)
                        .isCloseTo(
                                ttl,
                                byLessThan(ttl < 0 ? 1 : Math.max(1, Math.max(before.elapsed(), after.elapsed())))));
    }

    private static void assertSpread(Run run) {
        assertTtlsBetween(run, HOUR * 4 / 5, HOUR);
        assertThat(minutesByFamily(run))
                .isNotEmpty()
                .allSatisfy((family, minutes) -> assertThat(minutes).as(family).isGreaterThan(4));
    }

    private static void assertTtlsBetween(Run run, long shortest, long longest) {
        assertThat(run.ttls())
                .allSatisfy((key, ttl) -> assertThat(ttl).as(key).isBetween(shortest - run.elapsed(), longest));
    }

    /** In how many different minutes the keys of each family expire. */
    private static Map<String, Integer> minutesByFamily(Run run) {
        return run.ttls().entrySet().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.getKey().replaceAll("\\d", ""),
                        Collectors.mapping(
                                entry -> entry.getValue() / 60_000,
                                Collectors.collectingAndThen(Collectors.toSet(), minutes -> minutes.size()))));
    }
}
