package dev.cachelint.engine.analysis.amount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.semantic.flow.Value;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The laws of the joins, on values drawn from fixed seeds. */
class JoinsTest {
    private static final int TRIES = 500;

    static Stream<SplittableRandom> generators() {
        return IntStream.range(0, 4).mapToObj(SplittableRandom::new);
    }

    private static Range range(SplittableRandom random) {
        int min = random.nextInt(-50, 50);
        return random.nextInt(8) == 0
                ? Range.UNKNOWN
                : new Range(min, min + random.nextInt(3) * random.nextInt(40), random.nextInt(2));
    }

    private static Amount amount(SplittableRandom random) {
        Amount amount = Amount.of(range(random))
                .withEpochs(random.nextInt(2))
                .withUnit(List.of(1.0, 1e3, Double.NaN).get(random.nextInt(3)));
        for (Trait trait : Trait.values()) {
            amount = random.nextInt(10) == 0 ? amount.with(trait) : amount;
        }
        return amount;
    }

    private static Key key(SplittableRandom random) {
        Key.Kind kind = List.of(Key.Kind.values()).get(random.nextInt(Key.Kind.values().length));
        Key wildcard = new Key(
                List.of(new Key.Wildcard(random.nextInt(3), kind, "part", random.nextBoolean(), Value.UNKNOWN)),
                List.of());
        return List.of(Key.NONE, Key.of("item:"), Key.of("lock"), wildcard).get(random.nextInt(4));
    }

    @ParameterizedTest
    @MethodSource("generators")
    void aChoiceOfAmountsIsASemilattice(SplittableRandom random) {
        for (int i = 0; i < TRIES; i++) {
            Amount a = amount(random);
            Amount b = amount(random);
            Amount c = amount(random);
            assertThat(a.or(a)).isEqualTo(a);
            assertThat(a.or(b)).isEqualTo(b.or(a));
            assertThat(a.or(b).or(c)).isEqualTo(a.or(b.or(c)));
        }
    }

    @ParameterizedTest
    @MethodSource("generators")
    void aChoiceKnowsNoMoreThanEitherArm(SplittableRandom random) {
        for (int i = 0; i < TRIES; i++) {
            Amount a = amount(random);
            Amount b = amount(random);
            assertThat(a.or(b).isKnown()).isEqualTo(a.isKnown() && b.isKnown());
            assertThat(a.or(b).isPositive()).isEqualTo(a.isPositive() && b.isPositive());
            assertThat(a.or(b).isUnforeseeable()).isEqualTo(a.isUnforeseeable() || b.isUnforeseeable());
        }
    }

    @ParameterizedTest
    @MethodSource("generators")
    void aRangeHoldsEveryResult(SplittableRandom random) {
        for (int i = 0; i < TRIES; i++) {
            Range a = range(random);
            Range b = range(random);
            if (a.isKnown() && b.isKnown()) {
                double x = random.nextInt((int) a.min(), (int) a.max() + 1);
                double y = random.nextInt((int) b.min(), (int) b.max() + 1);
                assertHolds(a.or(b), x);
                assertHolds(a.plus(b), x + y);
                assertHolds(a.plus(b.negated()), x - y);
                assertHolds(a.times(b), x * y);
                assertHolds(a.dividedBy(Range.of(7)).truncated(), Math.signum(x) * Math.floor(Math.abs(x) / 7));
            } else {
                assertThat(List.of(a.or(b), a.plus(b), a.times(b))).noneMatch(Range::isKnown);
            }
        }
    }

    private static void assertHolds(Range range, double value) {
        assertThat(range.min() <= value && value <= range.max())
                .as("%s in %s", value, range)
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("generators")
    void keysJoinAsTextDoes(SplittableRandom random) {
        for (int i = 0; i < TRIES; i++) {
            Key a = key(random);
            Key b = key(random);
            Key c = key(random);
            assertThat(content(a.then(b).then(c))).isEqualTo(content(a.then(b.then(c))));
            assertThat(content(a.then(Key.NONE)))
                    .isEqualTo(content(Key.NONE.then(a)))
                    .isEqualTo(content(a));
            assertThat(a.then(b).varies()).isEqualTo(a.varies() || b.varies());
            assertThat(a.then(b).isOpen()).isEqualTo(a.isOpen() || b.isOpen());
        }
    }

    private static List<Object> content(Key key) {
        return List.of(key.parts(), key.names());
    }
}
