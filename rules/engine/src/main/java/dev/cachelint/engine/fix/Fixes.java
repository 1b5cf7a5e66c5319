package dev.cachelint.engine.fix;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.rule.Facts;
import dev.cachelint.engine.rule.Fault;
import java.util.Optional;

/** The fix for each kind of fault, where a rewrite is right. */
public final class Fixes {
    private final Subject subject;

    public Fixes(Facts facts) {
        this.subject = new Subject(facts);
    }

    public Optional<Fix> of(Fault fault) {
        if (fault instanceof Fault.FixedLifetime fixed) {
            Operation site = fixed.site();
            return site.effect().configures() ? new BuilderFix(subject).of(site) : new JitterFix(subject).of(site);
        }
        if (fault instanceof Fault.SharedDraw shared) {
            // The edits must be in the finding's file, which is that of the draw.
            Place drawn = shared.draw().sharedAt();
            boolean near = drawn == null
                    || drawn.method().file().equals(shared.operation().method().file());
            return shared.operation().effect().configures() && near
                    ? new BuilderFix(subject).of(shared.operation())
                    : Optional.empty();
        }
        if (fault instanceof Fault.SplitExpire split)
            return new AtomicWriteFix(subject, split.write(), split.expire()).fix();
        if (fault instanceof Fault.RepeatedSeed repeated) return new SeedFix(subject).of(repeated.seed());
        if (fault instanceof Fault.ClockRemainder clock) return new ClockFix(subject).of(clock.remainder());
        if (fault instanceof Fault.BareLockKey bare) return new LockKeyFix(subject).of(bare.lock());
        if (fault instanceof Fault.OffsetForTtl offset) return new OffsetFix(subject).of(offset.write());
        if (fault instanceof Fault.PlainUnlock unlock)
            return new UnlockFix(subject).of(unlock.delete(), unlock.acquire());
        if (fault instanceof Fault.FixedPace pace) return new BackoffFix(subject).of(pace.retry());
        return Optional.empty();
    }
}
