package dev.cachelint.engine.analysis;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.operation.Subclasses;
import dev.cachelint.engine.analysis.random.RandomSeeds;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.semantic.resolve.Resolver;

/** What the analysis knows, for rules and fixes to ask. */
public record Facts(
        Resolver resolver,
        Amounts amounts,
        Keys keys,
        Operations operations,
        Verdicts verdicts,
        Locks locks,
        Retries retries,
        RandomSeeds seeds,
        Failures failures) {
    public static Facts of(Resolver resolver, Knowledge knowledge, Failures failures, boolean everything) {
        Amounts amounts = new Amounts(resolver);
        Keys keys = new Keys(resolver, amounts);
        Operations operations = new Operations(resolver, amounts, keys, failures, everything);
        Verdicts verdicts =
                new Verdicts(resolver, keys, operations, new Subclasses(resolver, amounts, keys), knowledge);
        Locks locks = new Locks(resolver, operations);
        return new Facts(
                resolver,
                amounts,
                keys,
                operations,
                verdicts,
                locks,
                new Retries(resolver, amounts, operations, locks),
                new RandomSeeds(resolver, amounts),
                failures);
    }
}
