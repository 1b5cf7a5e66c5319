package dev.cachelint.engine.rule;

import dev.cachelint.engine.program.Field;
import dev.cachelint.engine.program.Method;
import java.util.List;

/** Looks at one method at a time. */
public interface Rule {
    void check(Method method, Findings findings);

    default void check(Field field, Findings findings) {}

    static List<Rule> all(Facts facts) {
        return List.of(
                new FixedTtl(facts),
                new AnnotatedTtl(facts),
                new NonAtomicExpire(facts),
                new SeededRandom(facts),
                new ClockModuloJitter(facts),
                new UnprefixedLockKey(facts),
                new LockWithoutExpiry(facts),
                new UnsafeUnlock(facts),
                new JitterDrawnOnce(facts),
                new TtlAsOffset(facts),
                new TtlUnitMismatch(facts),
                new NarrowJitter(facts),
                new FixedRetryDelay(facts),
                new UnboundedLocalCache(facts));
    }
}
