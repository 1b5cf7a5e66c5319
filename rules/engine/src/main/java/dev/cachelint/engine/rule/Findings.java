package dev.cachelint.engine.rule;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.program.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Collects findings, one for each rule and place. */
public final class Findings {
    /** A fix may read its whole method. Findings past this many get theirs once the first are mended. */
    private static final int MAX_FIXES_A_METHOD = 100;

    private record Spot(RuleId rule, Location location) {}

    private final Function<Fault, Optional<Fix>> fixes;
    private final Map<Spot, Finding> found = new LinkedHashMap<>();

    private final Map<Method, Integer> offered = new HashMap<>();

    public Findings(Function<Fault, Optional<Fix>> fixes) {
        this.fixes = fixes;
    }

    void report(RuleId rule, Place place, String message, String remedy, List<Finding.Related> related, Fault fault) {
        report(rule, place.location(), place.method(), message, remedy, related, fault);
    }

    void report(
            RuleId rule,
            Location location,
            Method member,
            String message,
            String remedy,
            List<Finding.Related> related,
            Fault fault) {
        found.computeIfAbsent(
                new Spot(rule, location),
                absent -> new Finding(
                        rule,
                        location,
                        member.toString(),
                        message,
                        remedy,
                        related.stream()
                                .filter(other -> !other.location().equals(location))
                                .distinct()
                                .toList(),
                        offered.merge(member, 1, Integer::sum) > MAX_FIXES_A_METHOD
                                ? Optional.empty()
                                : fixes.apply(fault)));
    }

    /** The way from a call through its wrappers to the client. */
    static List<Finding.Related> wrapperPath(Operation operation) {
        List<Operation> path = operation.path();
        List<Finding.Related> related = new ArrayList<>();
        for (Operation step : path.subList(1, path.size())) {
            related.add(new Finding.Related(
                    step.place().location(),
                    (step.inner() == null ? "sent to the client by " : "passed on by ") + step.method()));
        }
        return related;
    }

    static List<Finding.Related> and(Place place, String note, List<Finding.Related> others) {
        List<Finding.Related> related = new ArrayList<>(List.of(new Finding.Related(place.location(), note)));
        related.addAll(others);
        return related;
    }

    public List<Finding> sorted() {
        return found.values().stream()
                .sorted(Comparator.comparing(Finding::location, Location.ORDER).thenComparing(Finding::rule))
                .toList();
    }
}
