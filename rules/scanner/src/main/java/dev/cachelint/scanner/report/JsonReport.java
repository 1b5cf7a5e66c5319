package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The findings and the inventory, for scripts and dashboards. Every object of a kind has the same members. */
final class JsonReport {
    private final Path base;

    JsonReport(Path base) {
        this.base = base;
    }

    String render(Report report) {
        Json totals = Json.of("files", report.counts().files())
                .and("skippedFiles", report.counts().skippedFiles())
                .and("errors", report.count(Level.ERROR))
                .and("warnings", report.count(Level.WARNING))
                .and("baselined", report.baselined().size())
                .and("suppressed", report.counts().suppressed());
        return Json.of("version", Release.version())
                .and("complete", report.isComplete())
                .and("totals", totals)
                .and(
                        "findings",
                        report.diagnostics().stream().map(this::finding).toList())
                .and("baselined", report.baselined().stream().map(this::finding).toList())
                .and("notices", report.notices().stream().map(this::notice).toList())
                .and("inventory", report.inventory().stream().map(this::ttl).toList())
                .text();
    }

    private Json finding(Diagnostic diagnostic) {
        Finding finding = diagnostic.finding();

        return place(finding.location())
                .and("module", Wording.path(base, diagnostic.module()))
                .and("member", finding.member())
                .and("rule", finding.rule().id())
                .and("level", Spelling.label(diagnostic.level()))
                .and("message", finding.message())
                .and("remedy", finding.remedy())
                .and("related", notes(finding.related()))
                .and("fix", finding.fix().map(JsonReport::fix).orElse(null));
    }

    private List<Json> notes(List<Finding.Related> notes) {
        return notes.stream()
                .map(step -> place(step.location()).and("note", step.note()))
                .toList();
    }

    private static Json fix(Fix fix) {
        return Json.of("title", fix.title()).and("safe", fix.isSafe()).and("reviewReasons", fix.reviewReasons());
    }

    private Json notice(Notice notice) {
        return Json.of("path", Wording.path(base, notice.path()))
                .and("line", notice.line() == 0 ? null : notice.line())
                .and("kind", Spelling.label(notice.kind()))
                .and("message", Wording.message(notice));
    }

    private Json ttl(TtlEntry entry) {
        return place(entry.location())
                .and("key", entry.keyPattern())
                .and("millis", orNull(entry.millis()))
                .and("spreadMillis", orNull(entry.spreadMillis()))
                .and("verdict", Spelling.label(entry.verdict().kind()))
                .and("reasons", notes(entry.verdict().reasons()))
                .and("doubts", notes(entry.verdict().doubts()))
                .and("spread", Spelling.label(entry.spread()));
    }

    private static @Nullable Long orNull(OptionalLong number) {
        return number.isPresent() ? number.getAsLong() : null;
    }

    private Json place(Location location) {
        LineRange place = LineRange.of(location);
        return Json.of("path", Wording.path(base, place.path()))
                .and("line", place.line())
                .and("column", place.column())
                .and("endLine", place.endLine())
                .and("endColumn", place.endColumn());
    }
}
