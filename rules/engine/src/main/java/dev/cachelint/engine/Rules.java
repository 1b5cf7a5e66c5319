package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.rule.local.UnboundedLocalCache;
import dev.cachelint.engine.rule.lock.FixedRetryDelay;
import dev.cachelint.engine.rule.lock.LockWithoutExpiry;
import dev.cachelint.engine.rule.lock.UnlockWithoutLock;
import dev.cachelint.engine.rule.lock.UnprefixedLockKey;
import dev.cachelint.engine.rule.lock.UnsafeUnlock;
import dev.cachelint.engine.rule.random.ClockModuloJitter;
import dev.cachelint.engine.rule.random.SeededRandom;
import dev.cachelint.engine.rule.read.BlockingKeyScan;
import dev.cachelint.engine.rule.ttl.AnnotatedTtl;
import dev.cachelint.engine.rule.ttl.CacheWithoutExpiry;
import dev.cachelint.engine.rule.ttl.ConfiguredTtl;
import dev.cachelint.engine.rule.ttl.FixedTtl;
import dev.cachelint.engine.rule.ttl.JitterDrawnOnce;
import dev.cachelint.engine.rule.ttl.NamedTtl;
import dev.cachelint.engine.rule.ttl.NarrowJitter;
import dev.cachelint.engine.rule.ttl.TtlUnitMismatch;
import dev.cachelint.engine.rule.ttl.UnexpiringSpringCache;
import dev.cachelint.engine.rule.write.NonAtomicCounter;
import dev.cachelint.engine.rule.write.NonAtomicExpire;
import dev.cachelint.engine.rule.write.TtlAsOffset;
import java.util.List;

/** Every rule. A test fails if a {@link RuleId} is reported by none of them. */
final class Rules {
    private Rules() {}

    static List<Rule> all(Facts facts) {
        return List.of(
                new FixedTtl(facts),
                new AnnotatedTtl(facts),
                new NamedTtl(facts),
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
                new UnboundedLocalCache(facts),
                new ConfiguredTtl(facts),
                new UnlockWithoutLock(facts),
                new CacheWithoutExpiry(facts),
                new UnexpiringSpringCache(facts),
                new BlockingKeyScan(facts),
                new NonAtomicCounter(facts));
    }
}
