package dev.cachelint.engine.rule;

import dev.cachelint.engine.amount.Amounts;
import dev.cachelint.engine.key.Keys;
import dev.cachelint.engine.operation.Operations;
import dev.cachelint.engine.purpose.Locks;
import dev.cachelint.engine.purpose.Purposes;
import dev.cachelint.engine.resolve.Resolver;

/** What the analysis knows, for rules and fixes to ask. */
public record Facts(
        Resolver resolver,
        Amounts amounts,
        Keys keys,
        Operations operations,
        Purposes purposes,
        Locks locks,
        Retries retries,
        Generation generation) {}
