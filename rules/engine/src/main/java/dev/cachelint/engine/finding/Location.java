package dev.cachelint.engine.finding;

import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import java.util.Comparator;

/** A stretch of one file. */
public record Location(SourceFile file, Span span) {
    /** By file, then by position. */
    public static final Comparator<Location> ORDER = Comparator.comparing((Location location) -> location.file.path())
            .thenComparingInt(location -> location.span.start());

    public String text() {
        return span.of(file.text());
    }
}
