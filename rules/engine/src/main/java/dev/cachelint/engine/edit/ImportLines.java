package dev.cachelint.engine.edit;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts new imports where the file's own order would have them, and moves no existing line. */
final class ImportLines {
    private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\b[^;]*;");

    private final SourceFile file;
    private final String text;

    ImportLines(SourceFile file) {
        this.file = file;
        this.text = file.text();
    }

    /** Adds imports, and drops those whose last use the edits take away, which a style check would refuse. */
    List<Fix.Edit> after(List<Fix.Edit> edits, SortedSet<String> added) {
        List<Unit.Import> kept = new ArrayList<>();
        List<Fix.Edit> changes = new ArrayList<>();
        for (Unit.Import line : file.unit().imports()) {
            if (isOrphaned(line, edits)) {
                changes.add(new Fix.Edit(Whitespace.withItsRoom(text, line.span()), ""));
            } else {
                kept.add(line);
            }
        }
        changes.addAll(0, adding(added, kept));
        return changes;
    }

    /** Comments count too, since Javadoc needs imports. */
    private boolean isOrphaned(Unit.Import line, List<Fix.Edit> edits) {
        String name = line.name().substring(line.name().lastIndexOf('.') + 1);
        long removed = edits.stream()
                .mapToLong(edit -> Words.occurrences(name, edit.span().of(text)))
                .sum();
        return !line.wildcard()
                && removed > 0
                && Words.occurrences(name, text) == removed + 1
                && edits.stream().allMatch(edit -> Words.occurrences(name, edit.replacement()) == 0);
    }

    private List<Fix.Edit> adding(SortedSet<String> types, List<Unit.Import> imports) {
        if (types.isEmpty()) {
            return List.of();
        }
        List<Unit.Import> present =
                imports.stream().filter(line -> !line.isStatic()).toList();
        if (present.isEmpty()) {
            return List.of(firstImports(types, imports));
        }
        Map<Integer, String> insertions = new TreeMap<>();
        for (String type : types) {
            List<Unit.Import> group = groupOf(type, present);
            Optional<Unit.Import> previous = group.stream()
                    .filter(line -> line.name().compareTo(type) < 0)
                    .max(Comparator.comparing(Unit.Import::name));
            int at = previous.map(line -> Whitespace.endOfLine(text, line.span().end()))
                    .orElseGet(() -> group.get(0).span().start());
            String newLine = Whitespace.newLineAt(text, at);
            String line = "import " + type + ";";
            insertions.merge(at, previous.isPresent() ? newLine + line : line + newLine, String::concat);
        }
        return insertions.entrySet().stream()
                .map(insertion -> insertion(insertion.getKey(), insertion.getValue()))
                .toList();
    }

    /** Most styles keep the JDK's imports in a group of their own. */
    private static List<Unit.Import> groupOf(String type, List<Unit.Import> present) {
        List<Unit.Import> group = present.stream()
                .filter(line -> line.name().startsWith("java") == type.startsWith("java"))
                .toList();
        return group.isEmpty() ? present : group;
    }

    private Fix.Edit firstImports(SortedSet<String> types, List<Unit.Import> statics) {
        int header = -1;
        if (!statics.isEmpty()) {
            header = statics.get(statics.size() - 1).span().end();
        } else if (!file.unit().packageName().isEmpty()) {
            Matcher declaration = PACKAGE.matcher(Lexer.withoutComments(text));
            header = declaration.find() ? declaration.end() : -1;
        }
        int at = header >= 0 ? Whitespace.endOfLine(text, header) : text.startsWith("\uFEFF") ? 1 : 0;
        String newLine = Whitespace.newLineAt(text, at);
        String lines = types.stream().map(type -> "import " + type + ";").collect(Collectors.joining(newLine));
        return insertion(at, header >= 0 ? newLine + newLine + lines : lines + newLine + newLine);
    }

    private static Fix.Edit insertion(int at, String inserted) {
        return new Fix.Edit(new Span(at, at), inserted);
    }
}
