package dev.cachelint.errorprone.mutation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import spoon.reflect.cu.position.BodyHolderSourcePosition;
import spoon.reflect.declaration.CtElement;
import spoon.reflect.declaration.CtType;
import spoon.reflect.visitor.filter.TypeFilter;

/**
 * Edits to one file, at positions that Spoon found. Every line keeps its number, and a member added at the end of the
 * class says which line it came from, so findings can be compared line by line.
 */
final class Draft {
    private static final Pattern ORIGIN = Pattern.compile("// from line (\\d+)$");

    private record Edit(int start, int end, String text) {}

    private final CtType<?> type;
    private final String text;
    private final List<Edit> edits = new ArrayList<>();
    private int names;

    Draft(CtType<?> type) {
        this.type = type;
        this.text = type.getPosition().getCompilationUnit().getOriginalSourceCode();
    }

    /** The line of the first version that a line stands for. */
    static int origin(String text, int line) {
        Matcher marker = ORIGIN.matcher(text.lines().toList().get(line - 1));
        return marker.find() ? Integer.parseInt(marker.group(1)) : line;
    }

    static int start(CtElement element) {
        return element.getPosition().getSourceStart();
    }

    /** Spoon counts the semicolon as part of a call that is a statement; this does not. */
    static int end(CtElement element) {
        int last = element.getPosition().getSourceEnd();
        return element.getPosition()
                                .getCompilationUnit()
                                .getOriginalSourceCode()
                                .charAt(last)
                        == ';'
                ? last
                : last + 1;
    }

    static boolean isWritten(CtElement element) {
        return !element.isImplicit() && element.getPosition().isValidPosition();
    }

    CtType<?> type() {
        return type;
    }

    Path file() {
        return type.getPosition().getFile().toPath();
    }

    <T extends CtElement> List<T> all(Class<T> kind) {
        return type.getElements(new TypeFilter<>(kind)).stream()
                .filter(Draft::isWritten)
                .toList();
    }

    String text(CtElement element) {
        return text(start(element), end(element));
    }

    String text(int start, int end) {
        return text.substring(start, end);
    }

    boolean isOneLine(int start, int end) {
        return !text(start, end).contains("\n");
    }

    /** Whether no edit so far touches the element. */
    boolean isUntouched(CtElement element) {
        return edits.stream().noneMatch(edit -> edit.start < end(element) && start(element) < edit.end);
    }

    /** A name that is new to the file and is no evidence for any rule. */
    String freshName() {
        String name;
        do {
            name = "part" + ++names;
        } while (text.toLowerCase(Locale.ROOT).contains(name));
        return name;
    }

    void replace(CtElement element, String replacement) {
        replace(start(element), end(element), replacement);
    }

    void replace(int start, int end, String replacement) {
        edits.add(new Edit(start, end, replacement + text(start, end).replaceAll("[^\n]", "")));
    }

    void insert(int at, String addition) {
        replace(at, at, addition);
    }

    /** Before all other members, since a field cannot be read above its declaration. */
    void addFirst(String member) {
        insert(((BodyHolderSourcePosition) type.getPosition()).getBodyStart() + 1, " " + member);
    }

    void addLast(String member, CtElement from) {
        int line = origin(text, from.getPosition().getLine());
        insert(end(type) - 1, "\n    " + member + " // from line " + line + "\n");
    }

    String result() {
        StringBuilder result = new StringBuilder();
        int done = 0;
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        for (Edit edit : edits) {
            result.append(text, done, edit.start).append(edit.text);
            done = edit.end;
        }
        return result.append(text, done, text.length()).toString();
    }
}
