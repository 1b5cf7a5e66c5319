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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Collects what the rules report while they check one file. */
public final class Findings {
    /** A finding whose fix has not been asked for. It has a method if it stands in one. */
    private record Draft(
            RuleId rule,
            Location location,
            String member,
            @Nullable Method method,
            String message,
            String remedy,
            List<Finding.Related> related,
            FixMaker fix) {}

    private final FixContext context;
    private final List<TtlEntry> declared = new ArrayList<>();
    private final List<Draft> drafts = new ArrayList<>();

    /** Run only when someone asks for the fix. It gives none where no rewrite is right. */
    public interface FixMaker {
        Optional<Fix> make(FixContext context);
    }

    public Findings(FixContext context) {
        this.context = context;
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
        drafts.add(new Draft(rule, location, member.toString(), member, message, remedy, related, fix));
    }

    /** For a place that may lie outside any method. The member may be a class's name or a property's. */
    public void report(
            RuleId rule,
            Location location,
            String member,
            String message,
            String remedy,
            List<Finding.Related> related) {
        drafts.add(new Draft(rule, location, member, null, message, remedy, related, unused -> Optional.empty()));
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

    /** By file and position, one for each rule and place, and none in a method that was not analysed in full. */
    public static List<Finding> merge(List<Findings> files) {
        Map<List<Object>, Optional<Finding>> bySpot = new LinkedHashMap<>();
        for (Findings file : files) {
            file.drafts.forEach(
                    draft -> bySpot.computeIfAbsent(List.of(draft.rule, draft.location), absent -> file.finish(draft)));
        }
        return bySpot.values().stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing(Finding::location, Location.ORDER).thenComparing(Finding::rule))
                .toList();
    }

    /** A fix looks at more code than its finding, so a draft that outlives an edit has its fix worked out anew. */
    private Optional<Finding> finish(Draft draft) {
        Facts facts = context.facts();
        if (draft.method != null && facts.failures().include(draft.method)) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                draft.rule,
                draft.location,
                draft.member,
                draft.message,
                draft.remedy,
                draft.related.stream()
                        .filter(other -> !other.location().equals(draft.location))
                        .distinct()
                        .toList(),
                new Lazy<>(facts, () -> make(draft.fix)),
                new Lazy<>(facts, () -> make(plain -> plain.withRuntime(draft.fix, draft.location.file())))));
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
}
