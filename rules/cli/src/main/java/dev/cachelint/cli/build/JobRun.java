package dev.cachelint.cli.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.cli.CannotRun;
import dev.cachelint.cli.OutputFile;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.BaselineChange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.FixSummary;
import dev.cachelint.scanner.fix.Fixer;
import dev.cachelint.scanner.fix.UnifiedDiff;
import dev.cachelint.scanner.report.Format;
import dev.cachelint.scanner.report.Hints;
import dev.cachelint.scanner.report.TextReport;
import dev.cachelint.scanner.report.Wording;
import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.JobResult;
import dev.cachelint.worker.JobResult.Tone;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Does one job, and words its result for a build's log. */
final class JobRun {
    private static final Hints GRADLE = new Hints(
            "gradle cacheLintCheck --fail-on warning",
            "gradle cacheLintFix",
            "--review",
            "--baselined",
            "--add-dependency",
            "gradle cacheLintBaseline",
            "gradle cacheLintBaseline --prune");

    private final BuildJob job;
    private final BuildIndex index;
    private final JobResult result;
    private final Path base;
    private final TextReport text;
    private final Hints hints;
    private final List<BuildModule> selected;

    JobRun(BuildJob job, BuildIndex index, JobResult result) {
        this.job = job;
        this.index = index;
        this.result = result;
        this.base = job.currentFolder();
        this.text = new TextReport(base, false);
        this.hints = switch (job.tool()) {
            case MAVEN -> maven("cache-lint");
            case MAVEN_WITHOUT_PREFIX -> maven("dev.cachelint:cache-lint-maven-plugin:" + Release.version());
            case GRADLE -> GRADLE;
        };
        this.selected = job.modules().stream().filter(BuildModule::isSelected).toList();
    }

    private static Hints maven(String plugin) {
        return new Hints(
                "-Dcachelint.failOn=warning",
                "mvn " + plugin + ":fix",
                "-Dcachelint.review",
                "-Dcachelint.baselined",
                "-Dcachelint.addDependency",
                "mvn " + plugin + ":baseline",
                "mvn " + plugin + ":baseline -Dcachelint.prune");
    }

    void run() {
        if (job.action() instanceof Action.ApplyFixes action) {
            fix(action);
        } else if (job.action() instanceof Action.UpdateBaseline action) {
            baseline(action);
        } else if (job.action() instanceof Action.WriteReport action) {
            report(action);
        } else {
            check();
        }
    }

    private void check() {
        List<Report> parts = new ArrayList<>();
        selected.stream()
                .collect(Collectors.groupingBy(JobRun::failingLevel, LinkedHashMap::new, Collectors.toList()))
                .forEach((level, modules) -> {
                    for (Target target : index.targets(job, modules)) {
                        Report part = target.check();
                        parts.add(level.map(part::failingOn).orElse(part));
                    }
                });
        Report report = parts.stream().reduce(Report.EMPTY, Report::plus);
        // One message for each finding, so that a parallel build cannot tear it apart.
        report.diagnostics()
                .forEach(diagnostic -> result.say(
                        diagnostic.level() == Level.ERROR ? Tone.ERROR : Tone.WARNING,
                        text.describe(diagnostic) + "\n"));
        report.notices().stream().filter(index::isNews).forEach(this::say);
        String summary = text.summary(report, hints);
        if (!report.isComplete() || parts.stream().anyMatch(Report::fails)) {
            result.fail(summary);
        } else if (!report.diagnostics().isEmpty() || !report.notices().isEmpty()) {
            result.say(Tone.WARNING, summary);
        } else if (report.sawJava()) {
            result.say(Tone.INFO, summary);
        } else {
            result.noteNoJava();
        }
    }

    private static Optional<FailOn> failingLevel(BuildModule module) {
        try {
            return module.failOn().map(FailOn::named);
        } catch (IllegalArgumentException e) {
            throw new CannotRun("cachelint.failOn: " + e.getMessage());
        }
    }

    private void fix(Action.ApplyFixes action) {
        Fixer fixer = new Fixer(action.review, action.baselined, action.addDependency);
        File patch = action.patch;
        // This job knows the modules' libraries better than a check does.
        index.forget();
        List<Target> targets = index.targets(job, selected);
        index.forget();
        FixOutcome outcome = targets.stream()
                .map(patch == null ? fixer::apply : fixer::dryRun)
                .reduce(FixOutcome.EMPTY, FixOutcome::plus);
        if (patch != null) {
            show(outcome.diff(base), patch.toPath());
        }
        outcome.report().notices().forEach(this::say);
        FixSummary summary = new FixSummary(outcome, base, patch != null, hints);
        summary.applied().forEach(line -> result.say(Tone.INFO, line));
        summary.skipped().forEach(line -> result.say(Tone.WARNING, line));
        if (!summary.dependency().isEmpty()) {
            result.say(Tone.WARNING, String.join("\n", summary.dependency()));
        }
        summary.totals().forEach(line -> result.say(Tone.INFO, line));
        if (!outcome.isComplete()) {
            result.fail("Some files could not be read or fixed; the reasons are above.");
        } else if (!outcome.report().sawJava()) {
            result.noteNoJava();
        }
    }

    /** The log has the build's own lines and encoding, so git gets a file. */
    private void show(UnifiedDiff patch, Path file) {
        byte[] bytes = patch.bytes();
        OutputFile.write(file, bytes);
        if (bytes.length > 0) {
            String where = patch.folder().equals(base) ? "" : " in " + patch.folder();
            result.say(Tone.INFO, "The fixes as a patch:\n" + patch.text());
            result.say(Tone.INFO, "To apply it" + where + ": git apply " + Wording.path(patch.folder(), file));
        }
    }

    private void baseline(Action.UpdateBaseline action) {
        List<BaselineChange> changes = index.targets(job, selected).stream()
                .map(target -> target.baselineChange(action.prune))
                .toList();
        List<Notice> gaps =
                changes.stream().flatMap(change -> change.gaps().stream()).toList();
        if (!gaps.isEmpty()) {
            gaps.forEach(this::say);
            result.fail("The baseline is unchanged; mend or exclude the files above first.");
            return;
        }
        index.forget();
        changes.forEach(change -> result.say(Tone.INFO, OutputFile.save(change, base)));
    }

    private void report(Action.WriteReport action) {
        Format format = format(action.format);
        Path file = action.output.toPath();
        String shown = Wording.path(base, file);
        if (shown.endsWith(".java")) {
            throw new CannotRun("the report would overwrite the source file " + shown);
        }
        Report report = index.targets(job, selected).stream().map(Target::check).reduce(Report.EMPTY, Report::plus);
        OutputFile.write(file, format.render(report, base).getBytes(UTF_8));
        result.say(
                Tone.INFO,
                "Wrote " + shown + " with " + Wording.count(report.diagnostics().size(), "finding")
                        + (report.baselined().isEmpty()
                                ? "."
                                : ", and " + report.baselined().size() + " in the baseline."));
        report.notices().stream().filter(index::isNews).forEach(this::say);
        if (!report.isComplete()) {
            result.fail("The report is incomplete; mend or exclude the files above.");
        } else if (!report.sawJava()) {
            result.noteNoJava();
        }
    }

    private static Format format(String name) {
        try {
            return Spelling.choice("format", name, Format.values());
        } catch (IllegalArgumentException e) {
            throw new CannotRun("cachelint.format: " + e.getMessage());
        }
    }

    private void say(Notice notice) {
        result.say(notice.isError() ? Tone.ERROR : Tone.WARNING, text.describe(notice));
    }
}
