package dev.cachelint.scanner;

import dev.cachelint.configuration.ConfigurationFile;
import dev.cachelint.configuration.SyntaxError;
import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.baseline.Allowance;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.baseline.BaselineEdit;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.engine.policy.suppression.Suppression;
import dev.cachelint.engine.policy.suppression.Suppressions;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.Defect;
import dev.cachelint.scanner.syntax.JavaSource;
import dev.cachelint.scanner.syntax.Lines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies a project's policy to the part of an analysis that lies in scope. */
final class Review {
    private final Project project;
    private final Policy policy;
    private final Analysis analysis;
    private final Selection scope;
    private final List<Finding> found;
    private final Allowance allowance;
    private final Policy.Ruling ruling;

    Review(Project project, Analysis analysis, List<Path> paths) {
        this.project = project;
        this.policy = project.policy();
        this.analysis = analysis;
        this.scope = new Selection(project.root(), paths);
        this.found = inScope(analysis.findings());
        this.allowance = new Allowance(policy.baseline(), this::oldFile);
        // An entry may have moved into or out of scope, and must excuse the same finding whichever part is checked.
        Policy.Ruling whole =
                policy.apply(policy.baseline().entries().isEmpty() ? found : analysis.findings(), allowance);
        this.ruling =
                new Policy.Ruling(inScope(whole.reported()), inScope(whole.baselined()), inScope(whole.suppressed()));
    }

    private List<Finding> inScope(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> scope.contains(finding.location().file().path()))
                .toList();
    }

    private boolean isInScope(Baseline.Entry entry) {
        return entry.fileBelow(project.root()).filter(scope::contains).isPresent();
    }

    private Optional<String> oldFile(Baseline.Entry entry) {
        return entry.fileBelow(project.root())
                .flatMap(path -> project.file(path).map(JavaSource::text).or(() -> policy.textOnDisk(path)));
    }

    Policy.Ruling ruling() {
        return ruling;
    }

    Report report() {
        List<JavaSource> inScope = project.files().stream()
                .filter(file -> scope.contains(file.path()))
                .toList();
        List<JavaSource> checked =
                inScope.stream().filter(file -> policy.covers(file.path())).toList();
        List<Notice> notices = gaps();
        // A gap hides findings, so a suppression or an entry may only seem to match nothing.
        if (notices.isEmpty()) {
            checked.stream().filter(JavaSource::maySuppress).forEach(file -> addUnusedSuppressions(file, notices));
            configurationInScope()
                    .filter(file -> file.error().isEmpty())
                    .forEach(file -> addUnusedSuppressions(file, notices));
            staleEntries().forEach(entry -> notices.add(stale(entry)));
            allowance.moves().stream()
                    .filter(move -> move.isDoubtful() && isInScope(move.to()))
                    .forEach(move -> notices.add(moved(move)));
        }
        configurationInScope().forEach(file -> file.error().ifPresent(error -> notices.add(unreadable(file, error))));
        int skipped = (int) project.unread().skipped().stream()
                        .filter(scope::contains)
                        .count()
                + inScope.size()
                - checked.size();
        Map<Baseline.Entry, Integer> copies = new HashMap<>();
        List<Diagnostic> baselined = diagnostics(ruling.baselined(), copies);
        return new Report(
                diagnostics(ruling.reported(), copies),
                baselined,
                List.copyOf(notices),
                () -> analysis.inventory(file -> scope.contains(file.path()) && policy.covers(file)),
                new Report.Counts(checked.size(), skipped, ruling.suppressed().size()),
                policy.settings().failOn());
    }

    BaselineChange baselineChange(boolean acceptNew) {
        return new BaselineChange(
                project.root().resolve(Baseline.FILE_NAME),
                policy.baseline(),
                new BaselineEdit(
                        acceptNew ? policy.entries(ruling.reported()) : List.of(),
                        staleEntries(),
                        allowance.moves().stream()
                                .filter(move -> isInScope(move.from()) || isInScope(move.to()))
                                .toList()),
                gaps());
    }

    private List<Diagnostic> diagnostics(List<Finding> findings, Map<Baseline.Entry, Integer> copies) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (Finding finding : findings) {
            Baseline.Entry entry = Baseline.Entry.of(project.root(), finding);
            diagnostics.add(new Diagnostic(
                    finding,
                    policy.settings().level(finding.rule()),
                    entry.line() + " | " + copies.merge(entry, 1, Integer::sum),
                    moduleOf(finding.location().file().path())));
        }
        return List.copyOf(diagnostics);
    }

    /** A Gradle project that its parent configures has a {@code src/main} and no build file. */
    private Path moduleOf(Path file) {
        Path built = project.moduleOf(file);
        for (Path folder = file; folder != null && folder.startsWith(built); folder = folder.getParent()) {
            if (folder.endsWith("src/main")) {
                return folder.resolve("../..").normalize();
            }
        }
        return built;
    }

    /** Whatever could not be read, parsed or analysed. */
    private List<Notice> gaps() {
        List<Notice> gaps = new ArrayList<>();
        for (Notice failure : project.unread().failures()) {
            if (failure.isError()) {
                addGap(failure.path(), new Defect(0, 0, failure.message()), gaps);
            } else {
                gaps.add(failure);
            }
        }
        for (JavaSource file : project.files()) {
            if (file.maySuppress() && scope.contains(file.path())) {
                file.unit();
            }
            file.defect().ifPresent(defect -> addGap(file.path(), defect, gaps));
        }
        for (Failures.Failure failure : analysis.failures()) {
            Lines lines = LineRange.linesOf(failure.file());
            int at = failure.offset();
            Defect defect = at < 0
                    ? new Defect(0, 0, failure.reason())
                    : new Defect(lines.line(at), lines.column(at), failure.reason());
            addGap(failure.file().path(), defect, gaps);
        }
        return gaps;
    }

    private void addGap(Path path, Defect defect, List<Notice> gaps) {
        if (policy.covers(path)) {
            Notice.Kind kind = scope.contains(path) ? Notice.Kind.UNREADABLE : Notice.Kind.UNREADABLE_ELSEWHERE;
            gaps.add(new Notice(kind, path, defect.line(), defect.column(), defect.reason()));
        }
    }

    private Stream<ConfigurationFile> configurationInScope() {
        return project.configuration().files().stream()
                .filter(file -> scope.contains(file.path()) && policy.covers(file.path()));
    }

    private static Notice unreadable(ConfigurationFile file, SyntaxError error) {
        Defect defect = Defect.of(file, error);
        return new Notice(
                Notice.Kind.UNREADABLE_CONFIGURATION, file.path(), defect.line(), defect.column(), defect.reason());
    }

    private void addUnusedSuppressions(SourceFile file, List<Notice> notices) {
        if (!policy.covers(file)) {
            return;
        }
        List<Finding> own = found.stream()
                .filter(finding -> finding.location().file().equals(file))
                .toList();
        for (Suppression unused : Suppressions.in(file).unused(own)) {
            LineRange place = LineRange.of(new Location(file, unused.span()));
            notices.add(new Notice(
                    Notice.Kind.UNUSED_SUPPRESSION,
                    file.path(),
                    place.line(),
                    place.column(),
                    whyUnused(unused.rule(), file)));
        }
    }

    private static String whyUnused(String rule, SourceFile file) {
        if (rule.isEmpty()) {
            return "this suppression names no rule; write " + (file.isJava() ? "// " : "# ") + Suppressions.MARKER
                    + " RULE reason";
        }
        return RuleId.named(rule).isPresent()
                ? "this suppression of " + rule + " suppresses nothing; remove it"
                : "this suppresses nothing: " + Spelling.unknownRule(rule);
    }

    /** Entries of a rule that is off or unknown were not put to the test, so they are not stale. */
    private List<Baseline.Entry> staleEntries() {
        return allowance.unused().stream()
                .filter(entry -> RuleId.named(entry.rule())
                        .filter(rule -> policy.settings().level(rule) != Level.OFF)
                        .isPresent())
                .filter(this::isInScope)
                .filter(entry ->
                        entry.fileBelow(project.root()).filter(this::wasRead).isPresent())
                .toList();
    }

    private boolean wasRead(Path file) {
        return project.configuration()
                .file(file)
                .flatMap(ConfigurationFile::error)
                .isEmpty();
    }

    private Notice moved(Allowance.Move move) {
        Baseline.Entry from = move.from();
        return new Notice(
                Notice.Kind.MOVED_BASELINE_ENTRY,
                move.to().fileBelow(project.root()).orElseThrow(),
                0,
                0,
                "the baseline's " + from.rule() + " in " + from.member() + " (" + from.path()
                        + ") now excuses the same code in " + move.to().member()
                        + "; prune the baseline if it has moved, and delete the entry if it is new");
    }

    private Notice stale(Baseline.Entry entry) {
        return new Notice(
                Notice.Kind.STALE_BASELINE_ENTRY,
                entry.fileBelow(project.root()).orElseThrow(),
                0,
                0,
                "the baseline's " + entry.rule() + " in " + entry.member() + " matches nothing now: " + entry.code());
    }
}
