package dev.cachelint.scanner;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.syntax.JavaSource;
import dev.cachelint.scanner.syntax.Lines;
import java.nio.file.Path;

/** A location in lines and columns, from 1. Columns are UTF-16 units, and the end is exclusive. */
public record LineRange(Path path, int line, int column, int endLine, int endColumn) {
    public static LineRange of(Location location) {
        Lines lines = linesOf(location.file());
        Span span = location.span();
        return new LineRange(
                location.file().path(),
                lines.line(span.start()),
                lines.column(span.start()),
                lines.line(span.end()),
                lines.column(span.end()));
    }

    public static Lines linesOf(SourceFile file) {
        return file instanceof JavaSource source ? source.lines() : new Lines(file.text());
    }
}
