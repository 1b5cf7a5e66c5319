package dev.cachelint.engine.rule;

import dev.cachelint.engine.amount.Draw;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.purpose.Purposes;
import java.util.List;

/** What a rule saw, for the fix to work from. */
public sealed interface Fault {
    /** The site is where the TTL was chosen; the uses are all the kinds of key that it serves, deadlines too. */
    record FixedLifetime(Operation site, List<Purposes.Use> uses) implements Fault {}

    /** Both as the method sees them in which the one follows the other. */
    record SplitExpire(Operation write, Operation expire) implements Fault {}

    record RepeatedSeed(Generation.Seed seed) implements Fault {}

    record ClockRemainder(Place remainder) implements Fault {}

    /** As the method sees it that gave the key. */
    record BareLockKey(Operation lock) implements Fault {}

    record SharedDraw(Operation operation, Draw draw) implements Fault {}

    record OffsetForTtl(Operation write) implements Fault {}

    record PlainUnlock(Operation delete, Operation acquire) implements Fault {}

    record FixedPace(Retries.Retry retry) implements Fault {}

    /** No rewrite is right. */
    record Unfixable() implements Fault {}
}
