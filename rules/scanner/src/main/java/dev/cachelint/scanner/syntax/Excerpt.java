package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import dev.cachelint.engine.syntax.Span;
import java.util.function.IntUnaryOperator;

/** Text to parse, with the way back from JavaParser's positions to offsets in the file. */
final class Excerpt {
    private final String text;
    private final Lines lines;
    private final IntUnaryOperator inFile;
    private final IntUnaryOperator endInFile;

    /** Where text was dropped, one index is two offsets: that for a token's start, and that for its end. */
    private Excerpt(String text, IntUnaryOperator inFile, IntUnaryOperator endInFile) {
        this.text = text;
        this.lines = new Lines(text);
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

    /** The same place in the file, with other text of the same length. */
    Excerpt rewritten(String other) {
        return new Excerpt(other, inFile, endInFile);
    }

    /** An offset in this text. */
    int index(int line, int column) {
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
        return new Span(
                inFile(index(first.line, first.column)), endInFile.applyAsInt(index(last.line, last.column + 1)));
    }
}
