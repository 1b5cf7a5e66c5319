package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.scanner.LineRange;
import java.nio.file.Path;

/** The verdict on one TTL, with its evidence and its places. */
public record VerdictText(Path base) {
    public String of(TtlEntry entry) {
        String key = entry.keyPattern().isEmpty() ? "this cache" : entry.keyPattern();
        StringBuilder text = new StringBuilder(Wording.printable(
                        Wording.position(base, LineRange.of(entry.location())) + ": " + key + " gets " + length(entry)))
                .append("\n  Verdict: ")
                .append(entry.verdict().kind().text())
                .append('\n');
        entry.verdict().reasons().forEach(reason -> text.append(line("", reason)));
        entry.verdict().doubts().forEach(doubt -> text.append(line("but ", doubt)));
        return text.toString();
    }

    private String line(String opening, Finding.Related note) {
        return "    "
                + Wording.printable(
                        opening + note.note() + " (" + Wording.position(base, LineRange.of(note.location())) + ")")
                + "\n";
    }

    private static String length(TtlEntry entry) {
        String least = entry.millis().isEmpty()
                ? ""
                : Units.format((double) entry.millis().getAsLong());
        return switch (entry.spread()) {
            case FIXED -> least.isEmpty() ? "one fixed TTL" : least;
            case JITTERED ->
                entry.spreadMillis().isEmpty()
                        ? "a random TTL"
                        : least + " to "
                                + Units.format((double) (entry.millis().orElse(0)
                                        + entry.spreadMillis().getAsLong()));
            case COMPUTED -> "a TTL that is computed";
        };
    }
}
