package dev.cachelint.cli.lsp;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.manual.RulePage;
import dev.cachelint.scanner.report.VerdictText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** An open document whose present text was analysed, with what was found in it. */
record CheckedFile(Document document, Project project, SourceFile source, List<Diagnostic> diagnostics) {
    /** Whole lines count, since a cursor is seldom on the very call. */
    List<Diagnostic> onLines(Range range) {
        return diagnostics.stream()
                .filter(found -> found.place().line() - 1 <= range.getEnd().getLine()
                        && range.getStart().getLine() <= found.place().endLine() - 1)
                .toList();
    }

    /** The verdict on a TTL that is chosen here, and the page of each rule that has a finding here. */
    Optional<Hover> explain(Position position, boolean asMarkdown) {
        int offset = LineRange.linesOf(source).offset(position.getLine() + 1, position.getCharacter() + 1);
        String verdicts = project.analysis().inventory(source::equals).stream()
                .filter(entry -> entry.location().span().contains(new Span(offset, offset + 1)))
                .map(new VerdictText(project.root())::of)
                // Indented, so that Markdown takes the user's keys as text.
                .map(text -> (asMarkdown ? text.indent(4) : text) + "\n")
                .collect(Collectors.joining());
        String pages = verdicts
                + diagnostics.stream()
                        .map(Diagnostic::finding)
                        .filter(finding -> finding.location().span().contains(new Span(offset, offset + 1)))
                        .map(Finding::rule)
                        .distinct()
                        .map(RulePage::of)
                        .map(page -> asMarkdown ? page.markdown() : page.plainText())
                        .collect(Collectors.joining("\n"));
        return pages.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Hover(new MarkupContent(asMarkdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, pages)));
    }
}
