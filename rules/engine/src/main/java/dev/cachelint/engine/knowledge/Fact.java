package dev.cachelint.engine.knowledge;

import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of {@code calls.facts}, for one name.
 *
 * @param arities empty for any, and {@link #CONSTANT} alone for a constant
 * @param unit in milliseconds, or NaN
 */
public record Fact(
        String owner,
        String name,
        List<Integer> arities,
        String result,
        Meaning meaning,
        double unit,
        List<String> tags) {
    public static final int CONSTANT = -1;
    public static final String CONSTRUCTOR = "new";
    public static final String FIRST_OPERAND = "=";

    public static final String WIDER_OPERAND = "+";
    public static final String TYPE_ARGUMENT = "<>";
    public static final Fact NONE = new Fact("", "", List.of(), "", Meaning.NONE, Double.NaN, List.of());

    static List<Fact> parse(String line) {
        List<String> words = DataFile.words(line);
        String head = words.get(0);
        int open = head.contains("(") ? head.indexOf('(') : head.length();
        int dot = head.lastIndexOf('.', open);
        List<Integer> arities = new ArrayList<>();
        for (String arity : open == head.length()
                ? List.of("" + CONSTANT)
                : DataFile.pieces(head.substring(open + 1, head.length() - 1).replace("*", ""), '|')) {
            arities.add(Integer.valueOf(arity));
        }
        int arrow = words.indexOf("->");
        Meaning meaning = Meaning.valueOf(DataFile.constantName(words.get(arrow + 1)));
        List<String> tags = words.subList(arrow + 2, words.size());
        List<Fact> facts = new ArrayList<>();
        for (String name : DataFile.pieces(head.substring(dot + 1, open), '|')) {
            double unit =
                    Units.named(tags.contains("named-unit") ? Words.last(name) : tags.isEmpty() ? "" : tags.get(0));
            facts.add(new Fact(
                    head.substring(0, dot), name, arities, arrow == 1 ? "" : words.get(2), meaning, unit, tags));
        }
        return facts;
    }

    public boolean takes(int arity) {
        return arities.isEmpty() ? arity != CONSTANT : arities.contains(arity);
    }

    public boolean isStatic() {
        return tags.contains("static");
    }

    public boolean isReceiverAnOperand() {
        return !isStatic() && !tags.contains("helper");
    }
}
