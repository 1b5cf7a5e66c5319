package dev.cachelint.scanner.fix;

import dev.cachelint.engine.edit.Patch;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.scanner.syntax.JavaSource;
import dev.cachelint.scanner.syntax.Lines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** One file through its rounds of fixes. It can tell where a place in one round's text is in another's. */
final class Draft {
    private record Made(Finding finding, Fix fix, int round) {}

    private final JavaSource original;
    private final List<List<Fix.Edit>> rounds = new ArrayList<>();
    private final List<Made> made = new ArrayList<>();
    private String text;

    Draft(JavaSource original) {
        this.original = original;
        this.text = original.text();
    }

    void add(Patch patch, Map<Finding, Fix> fixed) {
        fixed.forEach((finding, fix) -> made.add(new Made(finding, fix, rounds.size())));
        rounds.add(patch.edits());
        text = patch.text();
    }

    int rounds() {
        return rounds.size();
    }

    FileChange change() {
        return new FileChange(original.path(), original.encoding(), original.text(), text);
    }

    /** With the lines of the fixed text if that is saved, else with those of the original. */
    List<FixOutcome.Applied> applied(boolean saved) {
        Lines lines = saved ? new Lines(text) : original.lines();
        List<FixOutcome.Applied> applied = new ArrayList<>();
        for (Made each : made) {
            int offset = each.finding.location().span().start();
            applied.add(new FixOutcome.Applied(
                    each.finding.rule(),
                    original.path(),
                    lines.line(saved ? forwards(offset, each.round) : backwards(offset, each.round)),
                    each.fix));
        }
        applied.sort(Comparator.comparingInt(FixOutcome.Applied::line));
        return applied;
    }

    /** The original's line for an offset in the fixed text. */
    int originalLine(int offset) {
        return original.lines().line(backwards(offset, rounds.size()));
    }

    private int forwards(int offset, int round) {
        int at = offset;
        for (List<Fix.Edit> edits : rounds.subList(round, rounds.size())) {
            int shift = 0;
            for (Fix.Edit edit : edits) {
                if (edit.span().end() <= at) {
                    shift += growth(edit);
                } else {
                    at = Math.min(at, edit.span().start());
                }
            }
            at += shift;
        }
        return at;
    }

    private int backwards(int offset, int round) {
        int at = offset;
        for (int earlier = round - 1; earlier >= 0; earlier--) {
            for (Fix.Edit edit : rounds.get(earlier)) {
                if (at >= edit.span().start()) {
                    at = Math.max(edit.span().start(), at - growth(edit));
                }
            }
        }
        return at;
    }

    private static int growth(Fix.Edit edit) {
        return edit.replacement().length() - (edit.span().end() - edit.span().start());
    }
}
