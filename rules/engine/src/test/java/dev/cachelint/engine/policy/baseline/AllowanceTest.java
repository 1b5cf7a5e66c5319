package dev.cachelint.engine.policy.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.baseline.Baseline.Entry;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    private static final String CODE = "expire(key,60)";
    private static final Entry OLD = at("a/Shop.java", "Shop.put");
    private static final String GONE = "";

    private static Entry at(String path, String member) {
        return new Entry(path, "FixedTtl", member, CODE);
    }

    private static Allowance allowance(String oldFile, Entry... entries) {
        return new Allowance(new Baseline(List.of(entries)), entry -> Optional.of(oldFile));
    }

    private static List<Entry> reported(Allowance allowance, Entry... findings) {
        BitSet excused = allowance.take(List.of(findings), List.of());
        return IntStream.range(0, findings.length)
                .filter(i -> !excused.get(i))
                .mapToObj(i -> findings[i])
                .toList();
    }

    @Test
    void eachEntryExcusesOneCopy() {
        assertThat(reported(allowance(GONE, OLD, OLD), OLD, OLD, OLD)).containsExactly(OLD);
    }

    @Test
    void anEntryFollowsItsFileClassAndMethod() {
        for (Entry now : List.of(
                at("b/Shop.java", "Shop.put"),
                at("a/Store.java", "Store.put"),
                at("a/Shop.java", "Shop.save"),
                at("b/Store.java", "Store.save"))) {
            Allowance allowance = allowance(GONE, OLD);

            assertThat(reported(allowance, now)).isEmpty();
            assertThat(allowance.moves()).containsExactly(new Allowance.Move(OLD, now));
            assertThat(allowance.unused()).isEmpty();
        }
    }

    @Test
    void otherCodeOrAnotherRuleIsNew() {
        Entry code = new Entry("b/Shop.java", "FixedTtl", "Shop.put", "expire(key,61)");
        Entry rule = new Entry("b/Shop.java", "NonAtomicExpire", "Shop.put", CODE);

        assertThat(reported(allowance(GONE, OLD), code, rule)).containsExactly(code, rule);
    }

    @Test
    void ofAMovedFindingAndItsCopyTheCopyIsReported() {
        Entry copy = at("a/Cart.java", "Cart.add");

        assertThat(reported(allowance(GONE, OLD), copy, at("b/Shop.java", "Shop.put")))
                .containsExactly(copy);
        assertThat(reported(allowance(GONE, OLD), copy, OLD)).containsExactly(copy);
    }

    @Test
    void aMethodMayLeaveItsCallerBehind() {
        assertThat(reported(allowance("void put() { store.put(); }", OLD), at("a/Store.java", "Store.put")))
                .isEmpty();
    }

    @Test
    void aFaultThatWasMendedInPlaceExcusesNoneInAnotherFile() {
        Entry fresh = at("a/Cart.java", "Cart.add");

        assertThat(reported(allowance("void put() { expire(key, ttl.next()); }", OLD), fresh))
                .containsExactly(fresh);
    }

    @Test
    void aCopyIsNewThoughTheOriginalIsOutOfSight() {
        Entry copy = at("a/Store.java", "Store.put");

        assertThat(reported(allowance("void put() { expire( key, 60 ); }", OLD), copy))
                .containsExactly(copy);
        assertThat(reported(allowance("void put() { \uFFFD }", OLD), copy)).containsExactly(copy);
        assertThat(reported(new Allowance(new Baseline(List.of(OLD)), entry -> Optional.empty()), copy))
                .containsExactly(copy);
    }

    @Test
    void aConstructorStaysWithItsClass() {
        Entry constructor = at("a/Shop.java", "Shop.<init>");
        Entry other = at("a/Store.java", "Store.<init>");

        assertThat(reported(allowance("Shop() { expire(key, 60); }", constructor), other))
                .containsExactly(other);
        assertThat(reported(allowance(GONE, constructor), other)).isEmpty();
    }

    @Test
    void filesThatAreCheckedInTurnShareTheEntries() {
        Allowance allowance = allowance("void put() { expire(key, 60); }", OLD, OLD);
        Entry second = at("c/Other.java", "Other.put");

        assertThat(reported(allowance, at("b/Store.java", "Store.put"))).isEmpty();
        assertThat(reported(allowance, second)).containsExactly(second);
        assertThat(reported(allowance, OLD)).isEmpty();
    }

    @Test
    void aSuppressedFindingKeepsItsEntryFromMoving() {
        Allowance allowance = allowance(GONE, OLD);

        assertThat(allowance
                        .take(List.of(at("a/Shop.java", "Shop.other")), List.of(OLD))
                        .isEmpty())
                .isTrue();
        assertThat(allowance.unused()).containsExactly(OLD);
    }
}
