package dev.cachelint.scanner.fix;

import dev.cachelint.engine.edit.Patch;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.syntax.Defect;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fixes a project in memory. Fixes that overlap wait for the next round, which analyses the text anew. */
final class Rounds {
    private static final int MOST_ROUNDS = 40;

    interface Delivery {
        void accept(FileChange change) throws FileChange.Refused;
    }

    private final Fixer fixer;
    private final Target target;
    private final Map<Path, Draft> drafts = new TreeMap<>();
    private final Map<Path, String> refused = new HashMap<>();
    private final BuildChanges builds;
    private Project project;

    Rounds(Fixer fixer, Target target) {
        this.fixer = fixer;
        this.target = target;
        this.project = target.project();
        this.builds = new BuildChanges(target.project());
        boolean changed = true;
        while (changed) {
            changed = round();
        }
    }

    private boolean round() {
        Policy.Ruling ruling = project.ruling(target.paths());
        Map<SourceFile, List<Finding>> byFile = wanted(ruling)
                .filter(finding -> obstacle(finding, ruling).isEmpty())
                .collect(Collectors.groupingBy(
                        finding -> finding.location().file(), LinkedHashMap::new, Collectors.toList()));
        byFile.forEach(this::fix);
        return !byFile.isEmpty();
    }

    private Stream<Finding> wanted(Policy.Ruling ruling) {
        return Stream.concat(ruling.reported().stream(), fixer.baselined() ? ruling.baselined().stream() : Stream.of())
                .filter(finding -> finding.fix().isPresent())
                .sorted(Comparator.comparing(Finding::location, Location.ORDER));
    }

    /** The finding's own fix, or the one with the runtime library where that is to be added. */
    private Fix chosen(Finding finding) {
        Fix fix = finding.fix().orElseThrow();
        Fix withRuntime = fixer.addsDependency() ? finding.fixWithRuntime().orElse(null) : null;
        return withRuntime != null
                        && (withRuntime.isSafe() || !fix.isSafe())
                        && builds.canServe(finding.location().file().path())
                ? withRuntime
                : fix;
    }

    private record Obstacle(FixOutcome.Cause cause, String reason) {}

    private Optional<Obstacle> obstacle(Finding finding, Policy.Ruling ruling) {
        Fix fix = chosen(finding);
        if (fix.lacksRuntime()) {
            return Optional.of(new Obstacle(FixOutcome.Cause.DEPENDENCY, String.join("; ", fix.reviewReasons())));
        }
        if (!fix.isSafe() && !fixer.review()) {
            return Optional.of(new Obstacle(FixOutcome.Cause.REVIEW, String.join("; ", fix.reviewReasons())));
        }
        if (!liesInRoot(project, finding.location().file().path())) {
            return Optional.of(new Obstacle(FixOutcome.Cause.OUTSIDE, "the file lies outside the project's root"));
        }
        // Rewritten code would slip from under its suppression or entry, and the next round would "fix" it.
        return accepted(finding, ruling.suppressed(), "is suppressed")
                .or(() -> accepted(finding, fixer.baselined() ? List.of() : ruling.baselined(), "is in the baseline"))
                .or(() -> Optional.ofNullable(
                                refused.get(finding.location().file().path()))
                        .map(reason -> new Obstacle(FixOutcome.Cause.FILE, reason)));
    }

    static boolean liesInRoot(Project project, Path file) {
        try {
            return file.toRealPath().startsWith(project.root().toRealPath());
        } catch (IOException e) {
            // An editor's file need not be on disk.
            return file.startsWith(project.root());
        }
    }

    private Optional<Obstacle> accepted(Finding finding, List<Finding> accepted, String how) {
        return accepted.stream()
                .filter(other ->
                        other.location().file().equals(finding.location().file())
                                && Patch.touches(
                                        chosen(finding), other.location().span()))
                .findFirst()
                .map(other -> new Obstacle(
                        FixOutcome.Cause.ACCEPTED,
                        "it would rewrite code whose " + other.rule().id() + " " + how));
    }

    private void fix(SourceFile file, List<Finding> findings) {
        Path path = file.path();
        Patch patch = new Patch(file);
        Map<Finding, Fix> taken = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Fix fix = chosen(finding);
            if (patch.add(fix)) {
                taken.put(finding, fix);
            }
        }
        Draft draft = drafts.computeIfAbsent(path, absent -> new Draft(original(path)));
        draft.add(patch, taken);
        project = project.withText(path, draft.change().after());
        JavaSource fixed = project.file(path).orElseThrow();
        fixed.unit();
        Optional<Defect> defect = fixed.defect();
        // Later rounds take the module to have the library, once one of its files imports it.
        if (taken.entrySet().stream()
                .anyMatch(made -> fixer.addsDependency()
                        && made.getKey().fixWithRuntime().equals(Optional.of(made.getValue())))) {
            builds.serve(path);
        }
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
        return Stream.concat(
                        builds.changes(drafts.keySet()).stream(),
                        drafts.values().stream().map(Draft::change))
                .toList();
    }

    /** Build files come first: a source that calls the library must not be written without its dependency. */
    void forEachChange(Delivery delivery) {
        for (FileChange build : builds.changes(drafts.keySet())) {
            try {
                delivery.accept(build);
            } catch (FileChange.Refused e) {
                builds.fail(build, String.valueOf(e.getMessage()));
                List.copyOf(drafts.keySet()).stream()
                        .filter(path ->
                                project.moduleOf(path).equals(build.path().getParent()))
                        .forEach(path -> refuse(path, "its build file could not be changed"));
            }
        }
        for (FileChange change : drafts.values().stream().map(Draft::change).toList()) {
            try {
                delivery.accept(change);
            } catch (FileChange.Refused e) {
                refuse(change.path(), String.valueOf(e.getMessage()));
            }
        }
    }

    FixOutcome outcome(boolean saved) {
        Policy.Ruling ruling = project.ruling(target.paths());
        List<FixOutcome.Applied> applied = drafts.values().stream()
                .flatMap(draft -> draft.applied(saved).stream())
                .toList();
        List<FixOutcome.Skipped> skipped =
                wanted(ruling).map(finding -> skipped(finding, ruling, saved)).toList();
        List<Path> waiting = skipped.stream()
                .filter(each -> each.cause() == FixOutcome.Cause.DEPENDENCY)
                .map(FixOutcome.Skipped::path)
                .toList();
        return new FixOutcome(
                applied,
                skipped,
                (int) ruling.reported().stream()
                        .filter(finding -> finding.fix().isEmpty())
                        .count(),
                fixer.baselined()
                        ? 0
                        : (int) ruling.baselined().stream()
                                .filter(finding -> finding.fix().isPresent())
                                .count(),
                changes(),
                builds.dependencies(drafts.keySet(), waiting),
                (saved ? project : target.project()).check(target.paths()));
    }

    private FixOutcome.Skipped skipped(Finding finding, Policy.Ruling ruling, boolean saved) {
        LineRange place = LineRange.of(finding.location());
        Draft draft = drafts.get(place.path());
        Obstacle obstacle = obstacle(finding, ruling)
                .orElse(new Obstacle(FixOutcome.Cause.FILE, "another file could not be fixed first"));
        return new FixOutcome.Skipped(
                finding.rule(),
                place.path(),
                saved || draft == null
                        ? place.line()
                        : draft.originalLine(finding.location().span().start()),
                chosen(finding),
                obstacle.cause,
                obstacle.reason);
    }
}
