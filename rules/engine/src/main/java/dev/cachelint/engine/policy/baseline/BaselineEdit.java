package dev.cachelint.engine.policy.baseline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.policy.baseline.Baseline.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes to a baseline's entries. */
public record BaselineEdit(List<Entry> added, List<Entry> removed, List<Allowance.Move> moved) {
    private static final String REMOVED = "# Removed: ";
    private static final Pattern LINE = Pattern.compile("[^\r\n]*(\r\n|\r|\n)|[^\r\n]+");

    /** The bytes of a line and its end, one to a character, so that a comment in any encoding stays as it is. */
    private record FileLine(String bytes, @Nullable Entry entry) {}

    public boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty() && moved.isEmpty();
    }

    public Baseline applyTo(Baseline baseline) {
        List<Entry> entries = new ArrayList<>(baseline.entries());
        removed.forEach(entries::remove);
        for (Allowance.Move move : moved) {
            entries.remove(move.from());
            entries.add(move.to());
        }
        entries.addAll(added);
        return new Baseline(entries);
    }

    /** The file with only the lines of these entries changed. A moved entry keeps its line, and so its comment. */
    public byte[] applyTo(byte[] file) throws BaselineFormatException {
        String old = new String(file, UTF_8);
        Baseline.parse(old);
        String bytes = new String(file, ISO_8859_1);
        String end = LINE.matcher(bytes)
                .results()
                .map(line -> line.group(1))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("\n");
        String whole = bytes.isEmpty() || bytes.endsWith("\n") || bytes.endsWith("\r") ? bytes : bytes + end;
        if (old.replace("\uFEFF", "").lines().allMatch(Baseline::isRemark)) {
            whole += Baseline.EMPTY.text().replace("\n", end);
        }
        return withAdded(changedLines(whole, end), end).getBytes(ISO_8859_1);
    }

    private List<FileLine> changedLines(String bytes, String end) throws BaselineFormatException {
        List<Entry> toRemove = new ArrayList<>(removed);
        Map<Entry, Deque<Entry>> toMove = new HashMap<>();
        moved.forEach(move ->
                toMove.computeIfAbsent(move.from(), from -> new ArrayDeque<>()).add(move.to()));
        List<FileLine> lines = new ArrayList<>();
        StringBuilder head = new StringBuilder();
        for (String written :
                LINE.matcher(bytes).results().map(MatchResult::group).toList()) {
            String line = new String(written.getBytes(ISO_8859_1), UTF_8).strip();
            if (lines.isEmpty()) {
                head.append(written);
                if (!Baseline.isRemark(line.replace("\uFEFF", ""))) {
                    lines.add(new FileLine(head.toString(), null));
                }
            } else if (Baseline.isRemark(line)) {
                lines.add(new FileLine(written, null));
            } else {
                Entry entry = Baseline.entry(line, 0);
                Entry now = toMove.getOrDefault(entry, new ArrayDeque<>()).poll();
                String comment = Baseline.trailingComment(written);
                if (now != null) {
                    lines.add(new FileLine(bytesOf(now, comment.isEmpty() ? end : comment), now));
                } else if (!toRemove.remove(entry)) {
                    lines.add(new FileLine(written, entry));
                } else if (!comment.isEmpty() || isNote(lines.get(lines.size() - 1))) {
                    // Left alone, its comment would seem to be about the next entry.
                    lines.add(new FileLine(REMOVED + written, null));
                }
            }
        }
        return lines;
    }

    private static boolean isNote(FileLine line) {
        String text = line.bytes().strip();
        return text.startsWith("#") && text.lines().count() == 1 && !text.startsWith(REMOVED);
    }

    /** Each goes below the entry that sorts before it, or below the version, and so parts no entry from its comment. */
    private String withAdded(List<FileLine> lines, String end) {
        NavigableMap<String, Integer> places = new TreeMap<>(Map.of("", 0));
        List<StringBuilder> texts = new ArrayList<>();
        for (FileLine line : lines) {
            if (line.entry() != null) {
                places.put(line.entry().line(), texts.size());
            }
            texts.add(new StringBuilder(line.bytes()));
        }
        for (Entry entry : new Baseline(added).entries()) {
            texts.get(places.floorEntry(entry.line()).getValue()).append(bytesOf(entry, end));
        }
        return String.join("", texts);
    }

    private static String bytesOf(Entry entry, String end) {
        return new String(entry.line().getBytes(UTF_8), ISO_8859_1) + end;
    }
}
