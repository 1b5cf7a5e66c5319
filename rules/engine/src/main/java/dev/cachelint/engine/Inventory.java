package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.family.Evidence;
import dev.cachelint.engine.analysis.family.Purposes;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.knowledge.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** Lists every TTL where it is chosen. */
final class Inventory {
    private Inventory() {}

    static List<TtlEntry> of(Facts facts) {
        List<TtlEntry> entries = new ArrayList<>();
        facts.operations()
                .all()
                .forEach(site ->
                        facts.failures().isolate(site.method(), () -> entries.addAll(of(site, facts.purposes()))));
        return entries.stream()
                .distinct()
                .sorted(Comparator.comparing(TtlEntry::location, Location.ORDER))
                .toList();
    }

    private static List<TtlEntry> of(Operation site, Purposes purposes) {
        List<TtlEntry> entries = new ArrayList<>();
        for (Purposes.Use use : site.choosesTtl() && site.expires() ? purposes.usesOf(site) : List.<Purposes.Use>of()) {
            Operation operation = use.operation();
            Amount ttl = Objects.requireNonNull(operation.ttl());
            boolean known = ttl.isPositive();
            boolean jittered = !ttl.draws().isEmpty()
                    && ttl.draws().stream().anyMatch(draw -> draw.sharedAt() == null)
                    && !ttl.range().isSingle()
                    && (!operation.effect().configures() || isPerEntry(operation));
            entries.add(new TtlEntry(
                    site.place().location(),
                    operation.effect().configures()
                            ? purposes.cacheName(operation)
                            : operation.key().pattern(),
                    known ? OptionalLong.of((long) ttl.range().min()) : OptionalLong.empty(),
                    known && jittered
                            ? OptionalLong.of(
                                    (long) (ttl.range().max() - ttl.range().min()))
                            : OptionalLong.empty(),
                    use(use.evidence(), ttl),
                    jittered
                            ? TtlEntry.Spread.JITTERED
                            : ttl.isFixed() || !ttl.draws().isEmpty()
                                    ? TtlEntry.Spread.FIXED
                                    : TtlEntry.Spread.COMPUTED));
        }
        return entries;
    }

    private static boolean isPerEntry(Operation operation) {
        return Objects.requireNonNull(operation.command().lifetime()).role() == Role.POLICY;
    }

    private static TtlEntry.Use use(Evidence evidence, Amount ttl) {
        if (evidence.isDeadline() || ttl.is(Amount.Trait.DELIBERATE)) {
            return TtlEntry.Use.DEADLINE;
        }
        return evidence == Evidence.CACHE_SHAPE || evidence == Evidence.LOADED
                ? TtlEntry.Use.CACHE
                : TtlEntry.Use.UNKNOWN;
    }
}
