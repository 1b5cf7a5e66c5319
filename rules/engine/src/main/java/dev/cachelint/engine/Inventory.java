package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.family.Verdicts;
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

    static List<TtlEntry> of(Facts facts, List<TtlEntry> declared) {
        List<TtlEntry> entries = new ArrayList<>(declared);
        facts.operations()
                .all()
                .forEach(site ->
                        facts.failures().isolate(site.method(), () -> entries.addAll(of(site, facts.verdicts()))));
        return entries.stream()
                .distinct()
                .sorted(Comparator.comparing(TtlEntry::location, Location.ORDER))
                .toList();
    }

    private static List<TtlEntry> of(Operation site, Verdicts verdicts) {
        List<TtlEntry> entries = new ArrayList<>();
        for (Verdicts.Use use : site.choosesTtl() && site.expires() ? verdicts.usesOf(site) : List.<Verdicts.Use>of()) {
            Operation operation = use.operation();
            Amount ttl = Objects.requireNonNull(operation.ttl());
            boolean known = ttl.isPositiveAsConfigured();
            boolean jittered = !ttl.draws().isEmpty()
                    && ttl.draws().stream().anyMatch(draw -> draw.sharedAt() == null)
                    && !ttl.range().isSingle()
                    && (!operation.effect().configures() || isPerEntry(operation));
            entries.add(new TtlEntry(
                    site.place().location(),
                    operation.effect().configures()
                            ? verdicts.cacheName(operation)
                            : operation.key().withConfiguredText().pattern(),
                    known ? OptionalLong.of((long) ttl.range().min()) : OptionalLong.empty(),
                    known && jittered
                            ? OptionalLong.of(
                                    (long) (ttl.range().max() - ttl.range().min()))
                            : OptionalLong.empty(),
                    use.verdict(),
                    jittered
                            ? TtlEntry.Spread.JITTERED
                            : ttl.isFixed() || !ttl.draws().isEmpty()
                                    ? TtlEntry.Spread.FIXED
                                    : TtlEntry.Spread.COMPUTED,
                    site.path().stream()
                            .map(step -> new Location(
                                    step.method().file(), step.place().expr().span()))
                            .toList()));
        }
        return entries;
    }

    private static boolean isPerEntry(Operation operation) {
        return Objects.requireNonNull(operation.command().lifetime()).role() == Role.POLICY;
    }
}
