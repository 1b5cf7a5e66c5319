package dev.cachelint.scanner.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import dev.cachelint.engine.model.Span;
import java.util.function.IntUnaryOperator;

/** Text to parse, with the way back from JavaParser's positions to offsets in the file. */
final class Excerpt {
    private final String text;
    private final Lines lines;
    private final IntUnaryOperator inFile;

    private Excerpt(String text, IntUnaryOperator inFile) {
        this.text = text;
        this.lines = new Lines(text);
        this.inFile = inFile;
    }

    /** A whole file as the compiler reads it: Unicode escapes are translated before anything else. */
    static Excerpt of(String file) {
        String written = file.startsWith("\uFEFF") ? " " + file.substring(1) : file;
        if (!written.contains("\\u")) {
            return new Excerpt(written, offset -> offset);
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
        return new Excerpt(text.toString(), offset -> offsets[offset]);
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
        return new Excerpt(part.of(text), offset -> inFile(part.start() + offset));
    }

    /** The same place in the file, with other text of the same length. */
    Excerpt rewritten(String other) {
        return new Excerpt(other, inFile);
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
        return new Span(inFile(index(first.line, first.column)), inFile(index(last.line, last.column + 1)));
    }
}
