package dev.cachelint.scanner.fix;

import dev.cachelint.engine.edit.Patch;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.Place;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.syntax.Defect;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fixes a project in memory. Fixes that overlap wait for the next round, which analyses the text anew. */
final class Rounds {
    private static final int MOST_ROUNDS = 12;

    interface Delivery {
        void accept(FileChange change) throws FileChange.Refused;
    }

    private final Fixer fixer;
    private final Target target;
    private final Map<Path, Draft> drafts = new TreeMap<>();
    private final Map<Path, String> refused = new HashMap<>();
    private Project project;

    Rounds(Fixer fixer, Target target) {
        this.fixer = fixer;
        this.target = target;
        this.project = target.project();
        boolean changed = true;
        while (changed) {
            changed = round();
        }
    }

    private boolean round() {
        Policy.Verdict verdict = project.verdict(target.paths());
        Map<SourceFile, List<Finding>> byFile = wanted(verdict)
                .filter(finding -> obstacle(finding, verdict).isEmpty())
                .collect(Collectors.groupingBy(
                        finding -> finding.location().file(), LinkedHashMap::new, Collectors.toList()));
        byFile.forEach(this::fix);
        return !byFile.isEmpty();
    }

    private Stream<Finding> wanted(Policy.Verdict verdict) {
        return Stream.concat(
                        verdict.reported().stream(), fixer.baselined() ? verdict.baselined().stream() : Stream.of())
                .filter(finding -> finding.fix().isPresent())
                .sorted(Comparator.comparing(Finding::location, Location.ORDER));
    }

    private record Obstacle(FixOutcome.Cause cause, String reason) {}

    private Optional<Obstacle> obstacle(Finding finding, Policy.Verdict verdict) {
        Fix fix = finding.fix().orElseThrow();
        if (!fix.isSafe() && !fixer.review()) {
            return Optional.of(new Obstacle(FixOutcome.Cause.REVIEW, String.join("; ", fix.reviewReasons())));
        }
        if (!liesInRoot(finding.location().file().path())) {
            return Optional.of(new Obstacle(FixOutcome.Cause.OUTSIDE, "the file lies outside the project's root"));
        }
        // Rewritten code would slip from under its suppression or entry, and the next round would "fix" it.
        return accepted(finding, verdict.suppressed(), "is suppressed")
                .or(() -> accepted(finding, fixer.baselined() ? List.of() : verdict.baselined(), "is in the baseline"))
                .or(() -> Optional.ofNullable(
                                refused.get(finding.location().file().path()))
                        .map(reason -> new Obstacle(FixOutcome.Cause.FILE, reason)));
    }

    private boolean liesInRoot(Path file) {
        try {
            return file.toRealPath().startsWith(project.root().toRealPath());
        } catch (IOException e) {
            // An editor's file need not be on disk.
            return file.startsWith(project.root());
        }
    }

    private static Optional<Obstacle> accepted(Finding finding, List<Finding> accepted, String how) {
        return accepted.stream()
                .filter(other ->
                        other.location().file().equals(finding.location().file())
                                && Patch.touches(
                                        finding.fix().orElseThrow(),
                                        other.location().span()))
                .findFirst()
                .map(other -> new Obstacle(
                        FixOutcome.Cause.ACCEPTED,
                        "it would rewrite code whose " + other.rule().id() + " " + how));
    }

    private void fix(SourceFile file, List<Finding> findings) {
        Path path = file.path();
        Patch patch = new Patch(file);
        List<Finding> taken = new ArrayList<>();
        for (Finding finding : findings) {
            if (patch.add(finding.fix().orElseThrow())) {
                taken.add(finding);
            }
        }
        Draft draft = drafts.computeIfAbsent(path, absent -> new Draft(original(path)));
        draft.add(patch, taken);
        project = project.withText(path, draft.change().after());
        JavaSource fixed = project.file(path).orElseThrow();
        fixed.unit();
        Optional<Defect> defect = fixed.defect();
        if (defect.isPresent()) {
            refuse(path, "the fixed text " + defect.get().reason());
        } else if (draft.rounds() > MOST_ROUNDS) {
            refuse(path, "the fixes do not settle in " + MOST_ROUNDS + " rounds");
        }
    }

    private JavaSource original(Path path) {
        return target.project().file(path).orElseThrow();
    }

    private void refuse(Path path, String reason) {
        refused.put(path, reason);
        drafts.remove(path);
        project = project.withText(path, original(path).text());
    }

    List<FileChange> changes() {
        return drafts.values().stream().map(Draft::change).toList();
    }

    void forEachChange(Delivery delivery) {
        for (FileChange change : changes()) {
            try {
                delivery.accept(change);
            } catch (FileChange.Refused e) {
                refuse(change.path(), String.valueOf(e.getMessage()));
            }
        }
    }

    FixOutcome outcome(boolean saved) {
        Policy.Verdict verdict = project.verdict(target.paths());
        List<FixOutcome.Applied> applied = drafts.values().stream()
                .flatMap(draft -> draft.applied(saved).stream())
                .toList();
        List<FixOutcome.Skipped> skipped =
                wanted(verdict).map(finding -> skipped(finding, verdict, saved)).toList();
        SortedSet<Path> lackingRuntime = new TreeSet<>();
        applied.stream()
                .filter(each -> each.fix().lacksRuntime())
                .forEach(each -> lackingRuntime.add(project.moduleOf(each.path())));
        skipped.stream()
                .filter(each -> each.fix().lacksRuntime())
                .forEach(each -> lackingRuntime.add(project.moduleOf(each.path())));
        return new FixOutcome(
                applied,
                skipped,
                (int) verdict.reported().stream()
                        .filter(finding -> finding.fix().isEmpty())
                        .count(),
                fixer.baselined()
                        ? 0
                        : (int) verdict.baselined().stream()
                                .filter(finding -> finding.fix().isPresent())
                                .count(),
                changes(),
                List.copyOf(lackingRuntime),
                (saved ? project : target.project()).check(target.paths()));
    }

    private FixOutcome.Skipped skipped(Finding finding, Policy.Verdict verdict, boolean saved) {
        Place place = Place.of(finding.location());
        Draft draft = drafts.get(place.path());
        Obstacle obstacle = obstacle(finding, verdict)
                .orElse(new Obstacle(FixOutcome.Cause.FILE, "another file could not be fixed first"));
        return new FixOutcome.Skipped(
                finding.rule(),
                place.path(),
                saved || draft == null
                        ? place.line()
                        : draft.originalLine(finding.location().span().start()),
                finding.fix().orElseThrow(),
                obstacle.cause,
                obstacle.reason);
    }
}
