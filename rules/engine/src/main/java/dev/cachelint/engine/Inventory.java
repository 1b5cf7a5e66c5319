package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Lists every TTL where it is chosen. */
final class Inventory {
    private Inventory() {}

    static List<TtlEntry> of(Facts facts, List<TtlEntry> declared, Predicate<SourceFile> inScope) {
        List<TtlEntry> entries = new ArrayList<>(declared);
        entries.removeIf(entry -> !inScope.test(entry.location().file()));
        for (Operation site : facts.operations().all()) {
            if (site.choosesTtl()
                    && site.expires()
                    && inScope.test(site.method().file())) {
                facts.failures().isolate(site.method(), () -> entries.addAll(of(site, facts.verdicts())));
            }
        }
        return entries.stream()
                .distinct()
                .sorted(Comparator.comparing(TtlEntry::location, Location.ORDER))
                .toList();
    }

    private static List<TtlEntry> of(Operation site, Verdicts verdicts) {
        List<Location> path = site.path().stream()
                .map(Operation::place)
                .map(place -> new Location(place.method().file(), place.expr().span()))
                .toList();
        List<TtlEntry> entries = new ArrayList<>();
        for (Verdicts.Use use : verdicts.usesOf(site)) {
            Operation operation = use.operation();
            Amount ttl = Objects.requireNonNull(operation.ttl());
            Range range = ttl.range();
            boolean known = ttl.isPositiveAsConfigured();
            TtlEntry.Spread spread = spread(operation, ttl);
            entries.add(new TtlEntry(
                    site.place().location(),
                    operation.effect().configures()
                            ? verdicts.cacheName(operation)
                            : operation.key().withConfiguredText().pattern(),
                    known ? OptionalLong.of((long) range.min()) : OptionalLong.empty(),
                    known && spread == TtlEntry.Spread.JITTERED
                            ? OptionalLong.of((long) (range.max() - range.min()))
                            : OptionalLong.empty(),
                    use.verdict(),
                    spread,
                    path));
        }
        return entries;
    }

    private static TtlEntry.Spread spread(Operation operation, Amount ttl) {
        if (ttl.draws().isEmpty()) {
            return ttl.isFixed() ? TtlEntry.Spread.FIXED : TtlEntry.Spread.COMPUTED;
        }
        boolean drawnEachTime = ttl.draws().stream().anyMatch(draw -> draw.sharedAt() == null)
                && (!operation.effect().configures() || isPerEntry(operation));
        return drawnEachTime && !ttl.range().isSingle() ? TtlEntry.Spread.JITTERED : TtlEntry.Spread.FIXED;
    }

    private static boolean isPerEntry(Operation operation) {
        return Objects.requireNonNull(operation.command().lifetime()).role() == Role.POLICY;
    }
}
