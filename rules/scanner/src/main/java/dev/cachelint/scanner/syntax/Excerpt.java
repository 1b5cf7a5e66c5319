package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Text to parse, with the way back from JavaParser's positions to offsets in the file. */
final class Excerpt {
    private final String text;
    private @Nullable Lines lines;
    private final IntUnaryOperator inFile;
    private final IntUnaryOperator endInFile;

    /** Where text was dropped, one index is two offsets: that for a token's start, and that for its end. */
    private Excerpt(String text, IntUnaryOperator inFile, IntUnaryOperator endInFile) {
        this.text = text;
        this.inFile = inFile;
        this.endInFile = endInFile;
    }

    /** A whole file's code. */
    static Excerpt of(String file) {
        Unescaped full = unescaped(file);
        BareCode bare = BareCode.of(full.text());
        IntUnaryOperator origin = bare.origin();
        return new Excerpt(
                bare.text(),
                origin.andThen(full.origin()),
                end -> full.origin().applyAsInt(origin.applyAsInt(end - 1) + 1));
    }

    /** The code of a stretch of a file that starts and ends with a token. */
    static Excerpt of(String file, Span part) {
        Excerpt alone = of(part.of(file));
        return new Excerpt(
                alone.text,
                index -> part.start() + alone.inFile(index),
                end -> part.start() + alone.endInFile.applyAsInt(end));
    }

    private record Unescaped(String text, IntUnaryOperator origin) {}

    /** The compiler translates Unicode escapes before anything else. */
    private static Unescaped unescaped(String file) {
        String written = file.startsWith("\uFEFF") ? " " + file.substring(1) : file;
        if (!written.contains("\\u")) {
            return new Unescaped(written, offset -> offset);
        }
        StringBuilder text = new StringBuilder(written.length());
        int[] offsets = new int[written.length() + 1];
        boolean escaped = false;
        for (int at = 0; at < written.length(); ) {
            offsets[text.length()] = at;
            int end = escaped ? at : endOfEscape(written, at);
            escaped = !escaped && end == at && written.charAt(at) == '\\';
            text.append(end == at ? written.charAt(at) : (char) Integer.parseInt(written, end - 4, end, 16));
            at = Math.max(end, at + 1);
        }
        offsets[text.length()] = written.length();
        return new Unescaped(text.toString(), offset -> offsets[offset]);
    }

    private static int endOfEscape(String text, int start) {
        if (!text.startsWith("\\u", start)) {
            return start;
        }
        int digits = start + 1;
        while (text.startsWith("u", digits)) {
            digits++;
        }
        for (int at = digits; at < digits + 4; at++) {
            if (at == text.length() || Character.digit(text.charAt(at), 16) < 0) {
                return start;
            }
        }
        return digits + 4;
    }

    String text() {
        return text;
    }

    Excerpt slice(Span part) {
        return new Excerpt(
                part.of(text),
                offset -> inFile(part.start() + offset),
                end -> endInFile.applyAsInt(part.start() + end));
    }

    /** Less these stretches of its text, which are in order. */
    Excerpt without(List<Span> cuts) {
        StringBuilder kept = new StringBuilder();
        int[] origins = new int[text.length() + 1];
        int from = 0;
        for (int i = 0; i <= cuts.size(); i++) {
            int to = i < cuts.size() ? cuts.get(i).start() : text.length();
            for (int at = from; at <= to; at++) {
                origins[kept.length() + at - from] = at;
            }
            kept.append(text.substring(from, to));
            from = i < cuts.size() ? cuts.get(i).end() : to;
        }
        return new Excerpt(
                kept.toString(), index -> inFile(origins[index]), end -> endInFile.applyAsInt(origins[end - 1] + 1));
    }

    /** The same place in the file, with other text of the same length. */
    Excerpt rewritten(String other) {
        return new Excerpt(other, inFile, endInFile);
    }

    /** An offset in this text. */
    int index(int line, int column) {
        // Only a text block leaves a second line in bare code.
        if (line <= 1) {
            return Math.min(text.length(), Math.max(column, 1) - 1);
        }
        if (lines == null) {
            lines = new Lines(text);
        }
        return lines.offset(line, column);
    }

    int inFile(int index) {
        return inFile.applyAsInt(index);
    }

    Span span(Node node) {
        return span(node, node);
    }

    Span span(Node first, Node last) {
        return span(first.getBegin().orElseThrow(), last.getEnd().orElseThrow());
    }

    Span span(JavaToken token) {
        return span(token.getRange().orElseThrow().begin, token.getRange().orElseThrow().end);
    }

    private Span span(Position first, Position last) {
        return span(index(first.line, first.column), index(last.line, last.column + 1));
    }

    /** Where a stretch of this text lies in the file. */
    Span span(int start, int end) {
        return new Span(inFile(start), endInFile.applyAsInt(end));
    }
}
