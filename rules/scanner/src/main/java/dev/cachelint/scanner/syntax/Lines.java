package dev.cachelint.scanner.syntax;

import dev.cachelint.engine.syntax.Span;
import java.util.Arrays;

/** Turns offsets into lines and columns, both from 1. Columns are UTF-16 units, and a byte order mark is none. */
public final class Lines {
    private final String text;
    private final int[] starts;

    public Lines(String text) {
        this.text = text;
        int[] found = new int[text.length() / 32 + 2];
        int count = 1;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1))) {
                if (count == found.length) {
                    found = Arrays.copyOf(found, count * 2);
                }
                found[count++] = at + 1;
            }
        }
        found[0] = text.startsWith("\uFEFF") ? 1 : 0;
        starts = Arrays.copyOf(found, count);
    }

    public int line(int offset) {
        int index = Arrays.binarySearch(starts, offset);
        return Math.max(1, index >= 0 ? index + 1 : -index - 1);
    }

    public int column(int offset) {
        return Math.max(0, offset - starts[line(offset) - 1]) + 1;
    }

    /** Stays within the text. */
    public int offset(int line, int column) {
        return line > starts.length
                ? text.length()
                : Math.min(text.length(), starts[Math.max(line, 1) - 1] + Math.max(column, 1) - 1);
    }

    /** A line without its ending. */
    public Span span(int line) {
        int start = starts[line - 1];
        int end = line < starts.length ? starts[line] : text.length();
        while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return new Span(start, end);
    }
}
