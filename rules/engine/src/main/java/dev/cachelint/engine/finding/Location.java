package dev.cachelint.engine.finding;

import dev.cachelint.engine.model.Span;
import dev.cachelint.engine.source.SourceFile;

/** A stretch of one file. */
public record Location(SourceFile file, Span span) {
    public String text() {
        return span.of(file.text());
    }
}
