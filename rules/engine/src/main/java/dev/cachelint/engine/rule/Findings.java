package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Collects findings, one for each rule and place. */
public final class Findings {
    private record Spot(RuleId rule, Location location) {}

    private final FixContext context;
    private final List<TtlEntry> declared = new ArrayList<>();
    private final Map<Spot, Method> members = new HashMap<>();
    private final Map<Spot, Finding> found = new LinkedHashMap<>();

    /** Run only when someone asks for the fix. It gives none where no rewrite is right. */
    public interface FixMaker {
        Optional<Fix> make(FixContext context);
    }

    public Findings(Facts facts) {
        this.context = new FixContext(facts);
    }

    /** For a rule that needs the syntax as well as the values. */
    public FixContext context() {
        return context;
    }

    public void report(RuleId rule, Place place, String message, String remedy, List<Finding.Related> related) {
        report(rule, place.location(), place.method(), message, remedy, related);
    }

    public void report(
            RuleId rule, Place place, String message, String remedy, List<Finding.Related> related, FixMaker fix) {
        report(rule, place.location(), place.method(), message, remedy, related, fix);
    }

    public void report(
            RuleId rule,
            Location location,
            Method member,
            String message,
            String remedy,
            List<Finding.Related> related) {
        report(rule, location, member, message, remedy, related, unused -> Optional.empty());
    }

    public void report(
            RuleId rule,
            Location location,
            Method member,
            String message,
            String remedy,
            List<Finding.Related> related,
            FixMaker fix) {
        members.putIfAbsent(new Spot(rule, location), member);
        add(rule, location, member.toString(), message, remedy, related, fix);
    }

    /** For a place that may lie outside any method. The member may be a class's name or a property's. */
    public void report(
            RuleId rule,
            Location location,
            String member,
            String message,
            String remedy,
            List<Finding.Related> related) {
        add(rule, location, member, message, remedy, related, unused -> Optional.empty());
    }

    private void add(
            RuleId rule,
            Location location,
            String member,
            String message,
            String remedy,
            List<Finding.Related> related,
            FixMaker fix) {
        found.computeIfAbsent(
                new Spot(rule, location),
                absent -> new Finding(
                        rule,
                        location,
                        member,
                        message,
                        remedy,
                        related.stream()
                                .filter(other -> !other.location().equals(location))
                                .distinct()
                                .toList(),
                        new Lazy<>(context.facts(), () -> make(fix)),
                        new Lazy<>(context.facts(), () -> make(plain -> plain.withRuntime(fix, location.file())))));
    }

    /** Lists a fixed TTL that an annotation or a setting declares, and so no call shows. Its length may be NaN. */
    public void declare(Location location, String cache, double millis, Verdict verdict) {
        OptionalLong length = Double.isNaN(millis) ? OptionalLong.empty() : OptionalLong.of((long) millis);
        declared.add(new TtlEntry(
                location, cache, length, OptionalLong.empty(), verdict, TtlEntry.Spread.FIXED, List.of(location)));
    }

    public List<TtlEntry> declaredTtls() {
        return declared;
    }

    /** The way from a call through its wrappers to the client. */
    public static List<Finding.Related> wrapperPath(Operation operation) {
        List<Operation> path = operation.path();
        List<Finding.Related> related = new ArrayList<>();
        for (Operation step : path.subList(1, path.size())) {
            related.add(new Finding.Related(
                    step.place().location(),
                    (step.inner() == null ? "sent to the client by " : "passed on by ") + step.method()));
        }
        return related;
    }

    public static List<Finding.Related> and(Place place, String note, List<Finding.Related> others) {
        List<Finding.Related> related = new ArrayList<>(List.of(new Finding.Related(place.location(), note)));
        related.addAll(others);
        return related;
    }

    /** What could not be analysed may hold a reason against a fix. */
    private Optional<Fix> make(FixMaker maker) {
        Optional<Fix> fix;
        try {
            fix = maker.make(context);
        } catch (Limits.Reached e) {
            return Optional.empty();
        }
        return context.facts().failures().all().isEmpty()
                ? fix
                : fix.map(made -> made.forReview("part of the project could not be analysed"));
    }

    /** Without those in a method that was not analysed in full. */
    public List<Finding> sorted() {
        return found.entrySet().stream()
                .filter(entry -> Optional.ofNullable(members.get(entry.getKey()))
                        .filter(context.facts().failures()::include)
                        .isEmpty())
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparing(Finding::location, Location.ORDER).thenComparing(Finding::rule))
                .toList();
    }
}
