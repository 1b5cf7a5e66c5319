package dev.cachelint.engine.edit;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The final text edits of one or more fixes in one file, with their imports in place. */
public final class Patch {
    private static final Comparator<Fix.Edit> IN_ORDER =
            Comparator.comparingInt(edit -> edit.span().start());

    private final SourceFile file;
    private final List<Fix.Edit> edits = new ArrayList<>();
    private final SortedSet<String> imports = new TreeSet<>();

    public Patch(SourceFile file) {
        this.file = file;
    }

    /** The patch of one fix. */
    public static Patch of(SourceFile file, Fix fix) {
        Patch patch = new Patch(file);
        patch.add(fix);
        return patch;
    }

    /** Takes the whole fix, or none of it and gives false if it touches one that was taken before. Equal edits are shared. */
    public boolean add(Fix fix) {
        List<Fix.Edit> own =
                fix.edits().stream().filter(edit -> !edits.contains(edit)).toList();
        if (own.stream().anyMatch(edit -> edits.stream().anyMatch(taken -> taken.touches(edit.span())))) {
            return false;
        }
        edits.addAll(own);
        imports.addAll(fix.imports());
        return true;
    }

    /** Whether a fix edits the span, or right beside it. */
    public static boolean touches(Fix fix, Span span) {
        return fix.edits().stream().anyMatch(edit -> edit.touches(span));
    }

    /** In order and not overlapping. Every span is one of the file's present text. */
    public List<Fix.Edit> edits() {
        return Stream.concat(new ImportLines(file).after(edits, imports).stream(), edits.stream())
                .sorted(IN_ORDER)
                .toList();
    }

    /** The file's text with the edits made. */
    public String text() {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Fix.Edit edit : edits()) {
            text.append(file.text(), copied, edit.span().start()).append(edit.replacement());
            copied = edit.span().end();
        }
        return text.append(file.text(), copied, file.text().length()).toString();
    }
}
