package dev.cachelint.cli.lsp;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.syntax.Defect;
import dev.cachelint.scanner.syntax.Lines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A report as the protocol's diagnostics. */
final class Marks {
    private final Map<Path, List<dev.cachelint.scanner.Diagnostic>> findings;
    private final Map<Path, List<Notice>> notices;
    private final Function<Path, String> uris;

    Marks(Report report, Function<Path, String> uris) {
        this.findings = report.diagnostics().stream()
                .collect(Collectors.groupingBy(
                        found -> found.finding().location().file().path()));
        // An entry goes stale the moment that its finding is mended, which is no news to whoever mended it.
        this.notices = report.notices().stream()
                .filter(notice -> notice.kind() != Notice.Kind.STALE_BASELINE_ENTRY
                        && notice.kind() != Notice.Kind.MOVED_BASELINE_ENTRY)
                .collect(Collectors.groupingBy(Notice::path));
        this.uris = uris;
    }

    Set<Path> files() {
        Set<Path> files = new TreeSet<>(findings.keySet());
        files.addAll(notices.keySet());
        return files;
    }

    List<Diagnostic> in(Path file) {
        return Stream.concat(
                        findings.getOrDefault(file, List.of()).stream().map(this::withPath),
                        notices.getOrDefault(file, List.of()).stream().map(Marks::of))
                .toList();
    }

    /** The file's findings at their places in a later text. Those in the stretch that differs are left out. */
    List<Diagnostic> movedTo(Path file, String text) {
        List<Diagnostic> moved = new ArrayList<>();
        Lines lines = new Lines(text);
        for (dev.cachelint.scanner.Diagnostic found : findings.getOrDefault(file, List.of())) {
            String before = found.finding().location().file().text();
            Span span = found.finding().location().span();
            int growth = text.length() - before.length();
            boolean staysPut = text.regionMatches(0, before, 0, span.end());
            if (staysPut
                    || text.regionMatches(
                            span.start() + growth, before, span.start(), before.length() - span.start())) {
                int shift = staysPut ? 0 : growth;
                Diagnostic mark = of(found);
                mark.setRange(range(lines, new Span(span.start() + shift, span.end() + shift)));
                moved.add(mark);
            }
        }
        return moved;
    }

    private Diagnostic withPath(dev.cachelint.scanner.Diagnostic found) {
        Diagnostic mark = of(found);
        mark.setRelatedInformation(found.finding().related().stream()
                .map(step -> new DiagnosticRelatedInformation(
                        new Location(uris.apply(step.location().file().path()), range(step.location())), step.note()))
                .toList());
        return mark;
    }

    static Diagnostic of(dev.cachelint.scanner.Diagnostic found) {
        Finding finding = found.finding();
        return new Diagnostic(
                range(finding.location()),
                finding.message() + "\n" + finding.remedy(),
                found.level() == Level.ERROR ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                Server.NAME,
                finding.rule().id());
    }

    static Diagnostic of(Defect defect) {
        return note(defect.line(), defect.column(), "This file " + defect.reason(), DiagnosticSeverity.Information);
    }

    private static Diagnostic of(Notice notice) {
        return notice.kind() == Notice.Kind.UNUSED_SUPPRESSION
                ? note(notice.line(), notice.column(), notice.message(), DiagnosticSeverity.Hint)
                : of(new Defect(notice.line(), notice.column(), notice.message()));
    }

    private static Diagnostic note(int line, int column, String message, DiagnosticSeverity severity) {
        Position position = new Position(Math.max(0, line - 1), Math.max(0, column - 1));
        return new Diagnostic(new Range(position, position), message, severity, Server.NAME);
    }

    static Range range(dev.cachelint.engine.finding.Location location) {
        return range(LineRange.linesOf(location.file()), location.span());
    }

    static Range range(Lines lines, Span span) {
        return new Range(position(lines, span.start()), position(lines, span.end()));
    }

    private static Position position(Lines lines, int offset) {
        return new Position(lines.line(offset) - 1, lines.column(offset) - 1);
    }
}
