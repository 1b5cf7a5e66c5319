package dev.cachelint.engine.syntax;

/** A range of a file's text, in UTF-16 offsets; the end is exclusive. */
public record Span(int start, int end) {
    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }

    public String of(String text) {
        return text.substring(start, end);
    }
}
