package dev.cachelint.scanner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.edit.Patch;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.manual.RulePage;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.owasp.encoder.Encode;

/** SARIF 2.1.0. */
final class SarifReport {
    private final Path base;

    SarifReport(Path base) {
        this.base = base;
    }

    String render(Report report) {
        Json driver = Json.of("name", "cache-lint")
                .and("version", Release.version())
                .and(
                        "rules",
                        Arrays.stream(RuleId.values()).map(SarifReport::rule).toList());
        Json invocation = Json.of("executionSuccessful", report.isComplete())
                .andAny(
                        "toolExecutionNotifications",
                        report.notices().stream().map(this::notification).toList());
        Json run = Json.of("tool", Json.of("driver", driver))
                .and("invocations", List.of(invocation))
                .and("columnKind", "utf16CodeUnits")
                .and("newlineSequences", List.of("\r\n", "\n", "\r"))
                .and("results", report.diagnostics().stream().map(this::result).toList());
        Json log = Json.of("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .and("version", "2.1.0")
                .and("runs", List.of(run));
        return log.text();
    }

    private static Json rule(RuleId rule) {
        RulePage page = RulePage.of(rule);
        return Json.of("id", rule.id())
                .and("shortDescription", Json.of("text", rule.summary()))
                .and("fullDescription", Json.of("text", rule.summary() + "."))
                .and("help", Json.of("text", page.plainText()).and("markdown", page.markdown()))
                .and("defaultConfiguration", Json.of("level", Spelling.label(rule.defaultLevel())));
    }

    private Json result(Diagnostic diagnostic) {
        Finding finding = diagnostic.finding();
        List<Json> related = new ArrayList<>();
        for (Finding.Related step : finding.related()) {
            related.add(location(step.location()).and("id", related.size() + 1).and("message", message(step.note())));
        }
        Json location = location(finding.location())
                .and("logicalLocations", List.of(Json.of("fullyQualifiedName", finding.member())));
        return Json.of("ruleId", finding.rule().id())
                .and("ruleIndex", List.of(RuleId.values()).indexOf(finding.rule()))
                .and("level", Spelling.label(diagnostic.level()))
                .and("message", message(finding.message() + "\n" + finding.remedy()))
                .and("locations", List.of(location))
                .andAny("relatedLocations", related)
                .andAny(
                        "fixes",
                        finding.fix().map(fix -> fix(finding.location().file(), fix)).stream()
                                .toList())
                .and("partialFingerprints", Json.of("cacheLint/v1", digest(diagnostic.identity())));
    }

    private Json fix(SourceFile file, Fix fix) {
        List<Json> replacements = Patch.of(file, fix).edits().stream()
                .map(edit -> Json.of("deletedRegion", region(new Location(file, edit.span())))
                        .and("insertedContent", Json.of("text", edit.replacement())))
                .toList();
        Json change = Json.of("artifactLocation", artifact(file.path())).and("replacements", replacements);
        return Json.of("description", message(Wording.fix(fix)))
                .and("artifactChanges", List.of(change))
                .and("properties", Json.of("safe", fix.isSafe()));
    }

    private Json notification(Notice notice) {
        Json physical = Json.of("artifactLocation", artifact(notice.path()));
        if (notice.line() > 0) {
            physical.and("region", Json.of("startLine", notice.line()).and("startColumn", notice.column()));
        }
        return Json.of("level", notice.isError() ? "error" : "note")
                .and("message", message(Wording.message(notice)))
                .and("locations", List.of(Json.of("physicalLocation", physical)));
    }

    private Json location(Location location) {
        return Json.of(
                "physicalLocation",
                Json.of("artifactLocation", artifact(location.file().path())).and("region", region(location)));
    }

    private static Json region(Location location) {
        LineRange place = LineRange.of(location);
        return Json.of("startLine", place.line())
                .and("startColumn", place.column())
                .and("endLine", place.endLine())
                .and("endColumn", place.endColumn());
    }

    private Json artifact(Path file) {
        return Json.of(
                "uri",
                Arrays.stream(Wording.path(base, file).split("/", -1))
                        .map(Encode::forUriComponent)
                        .collect(Collectors.joining("/")));
    }

    /** SARIF reads braces as placeholders, and brackets before a parenthesis as a link. */
    private static Json message(String text) {
        String unlinked = text.contains("](") ? text.replaceAll("[\\[\\]\\\\]", "\\\\$0") : text;
        return Json.of("text", unlinked.replace("{", "{{").replace("}", "}}"));
    }

    private static String digest(String identity) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(identity.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
