package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.family.KeyFamily;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Operator;
import java.util.stream.Stream;

/** An entry under a varying key that is loaded after a miss and written with no TTL. */
public record CacheWithoutExpiry(Facts facts) implements Rule {
    static final String GROWS =
            "The cache grows until Redis runs out of memory, and an entry whose eviction is missed stays wrong for ever.";

    @Override
    public void check(Method method, Findings findings) {
        for (Operation write : facts.operations().in(method)) {
            if (!write.isOutermost() || !isPermanent(write)) {
                continue;
            }
            Operation site = write.innermost(step -> choosesNoTtl(step, write));
            if (hasManyKeys(site) && isFill(write) && !holdsItsDeadline(write)) {
                findings.report(
                        RuleId.CACHE_WITHOUT_EXPIRY,
                        site.place(),
                        "After a miss, " + Phrases.everyKey(site.key().hasBusinessWord() ? site.key() : write.key())
                                + " is written with no TTL. " + GROWS,
                        "Give it a TTL in the same command, drawn for each write: Ttl.atMost(duration).next().",
                        Findings.wrapperPath(site));
            }
        }
    }

    private boolean isPermanent(Operation write) {
        return (write.effect() == Effect.SET || write.effect() == Effect.WRITE || write.effect() == Effect.APPEND)
                && facts.operations().at(write.place()).stream().noneMatch(Operation::expires)
                && write.command().row().indexOf(Role.OFFSET) < 0
                && !write.leavesTtlOpen()
                && (write.ttl() == null || !write.ttl().is(Amount.Trait.CONFIGURED))
                && Stream.concat(
                                facts.operations().onSameKey(write).stream(),
                                facts.operations().onKeysLike(write.key()).stream())
                        .noneMatch(other -> other.effect() == Effect.EXPIRE && other.expires());
    }

    /** The verdict comes last, since it reads far more code than the rest. */
    private boolean isFill(Operation write) {
        KeyFamily family = facts.verdicts().familyOf(write);
        return (family.followsMiss(write)
                        || (family.earlierValueOf(write).isEmpty()
                                && !family.writesToSource(write)
                                && followsBatchRead(write)))
                && new Verdicts.Use(write, facts.verdicts().of(write)).showsLoad();
    }

    /** After a multi-get, what it lacked is loaded and written with no test that says so. */
    private boolean followsBatchRead(Operation write) {
        return facts.operations().onKeysLike(write.key()).stream()
                .filter(read -> read.effect().reads() && read.method().equals(write.method()))
                .anyMatch(read -> Values.contains(
                        write.stored(),
                        part -> part instanceof Value.Call load
                                && load.place().method().equals(write.method())
                                && load.place().order() > read.place().order()
                                && facts.verdicts().of(write).reasons().stream()
                                        .anyMatch(reason -> reason.location()
                                                .equals(load.place().location()))));
    }

    /** Whether the step is about these keys alone, and so can be given a TTL: a general wrapper writes state too. */
    private boolean choosesNoTtl(Operation step, Operation write) {
        boolean readsFirst = facts.operations().onSameKey(step).stream()
                .anyMatch(read -> read.effect().reads()
                        && read.place().order() < step.place().order());
        boolean ofOneKind = step.method().owner().equals(write.method().owner())
                || step.outermost().stream()
                        .allMatch(use -> use.key().family().equals(step.key().family()));
        return !step.leavesTtlOpen() && (readsFirst || (step.key().hasBusinessWord() && ofOneKind));
    }

    /** Its callers may each pass a constant. */
    private static boolean hasManyKeys(Operation site) {
        return site.key().varies()
                && (site.outermost().stream().anyMatch(use -> use.key().varies())
                        || site.outermost().stream()
                                        .map(use -> use.key().pattern())
                                        .distinct()
                                        .count()
                                > 1);
    }

    /** Logical expiry: {@code new Entry(row, now().plusSeconds(ttl))}, which readers compare with the clock. */
    private static boolean holdsItsDeadline(Operation write) {
        return write.path().stream()
                .flatMap(step -> Values.sources(step.stored()).stream())
                .filter(part -> part instanceof Value.Arithmetic sum
                        ? sum.operator() == Operator.PLUS
                        : part instanceof Value.Call call && call.meaningByName() == Meaning.PLUS)
                .anyMatch(sum -> Values.contains(
                        sum,
                        part -> part instanceof Value.Call call
                                && call.meaningByName().readsClock()));
    }
}
