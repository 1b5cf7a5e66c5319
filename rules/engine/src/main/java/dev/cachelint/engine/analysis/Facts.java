package dev.cachelint.engine.analysis;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.family.Purposes;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.random.RandomSeeds;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.semantic.resolve.Resolver;

/** What the analysis knows, for rules and fixes to ask. */
public record Facts(
        Resolver resolver,
        Amounts amounts,
        Keys keys,
        Operations operations,
        Purposes purposes,
        Locks locks,
        Retries retries,
        RandomSeeds seeds) {}
