package dev.cachelint.engine.index;

import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the members that a file offers to others, without parsing it. It may claim too much, and never too little. */
public final class Signatures {
    private static final Set<String> DECLARING = Set.of("class", "interface", "enum", "record");

    /** A field or method. The one method of a functional interface has no name, since a lambda gives none. */
    public record Member(String owner, String name) {}

    private final String text;
    private final boolean getters;
    private final Map<String, List<Member>> members = new HashMap<>();
    private final Map<String, List<List<String>>> bodiless = new HashMap<>();
    private int at;

    private Signatures(String text, boolean getters) {
        this.getters = getters;
        this.text = text;
    }

    /** By each capitalised word of their declarations. The fields have getters where Lombok may write them. */
    static Map<String, List<Member>> in(String text, boolean getters) {
        Signatures reader = new Signatures(WordScanner.unescaped(text), getters);
        reader.body("");
        return reader.members;
    }

    private String next() {
        int start = Lexer.afterBlanks(text, at);
        at = start < text.length() ? Lexer.afterToken(text, start) : start;
        return text.substring(start, at);
    }

    private void body(String owner) {
        List<String> words = new ArrayList<>();
        int parentheses = 0;
        for (String token = next(); !token.isEmpty() && (parentheses > 0 || !token.equals("}")); token = next()) {
            parentheses += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (parentheses == 0 && (token.equals(";") || token.equals("{") || token.equals("="))) {
                declaration(owner, words, token);
                words = new ArrayList<>();
            } else {
                words.add(token);
            }
        }
    }

    private void declaration(String outer, List<String> words, String end) {
        String type = "";
        for (int i = 1; i < words.size(); i++) {
            type = DECLARING.contains(words.get(i - 1)) && Words.isName(words.get(i)) ? words.get(i) : type;
        }
        String owner = type.isEmpty() ? outer : type;
        boolean visible = !words.contains("private") || !type.isEmpty();
        for (int i = 1; i < words.size() && !owner.isEmpty(); i++) {
            String name = words.get(i);
            String after = i + 1 < words.size() ? words.get(i + 1) : ",";
            if (name.equals(owner) && type.isEmpty() && after.equals("(")) {
                // A constructor gives nothing away.
                break;
            } else if (!Words.isName(name) || Words.isTypeLike(name)) {
                continue;
            }
            if (after.equals("(") || after.equals(",") || (after.equals(")") && !type.isEmpty())) {
                if (visible) {
                    add(new Member(owner, name), words);
                }
                if (!after.equals("(") && getters) {
                    add(new Member(owner, Words.accessor("get", name)), words);
                } else if (after.equals("(") && end.equals(";")) {
                    bodiless.computeIfAbsent(owner, absent -> new ArrayList<>()).add(words.subList(i, words.size()));
                }
            }
            if (after.equals("(")) {
                break;
            }
        }
        if (end.equals("{") && !type.isEmpty()) {
            body(type);
            if (bodiless.getOrDefault(type, List.of()).size() == 1) {
                add(new Member(type, ""), bodiless.getOrDefault(type, List.of()).get(0));
            }
        } else if (!end.equals(";")) {
            skipCode(end.equals("{") ? 1 : 0, end.equals("{") ? '}' : ';');
        }
    }

    private void add(Member member, List<String> words) {
        for (String word : words) {
            if (Character.isUpperCase(word.charAt(0))) {
                members.computeIfAbsent(word, absent -> new ArrayList<>(1)).add(member);
            }
        }
    }

    private void skipCode(int open, char last) {
        for (int depth = open; at < text.length(); ) {
            char c = text.charAt(at);
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            at = c > '/' || c <= ' '
                    ? at + 1
                    : Math.max(at + 1, c == '/' ? Lexer.afterComment(text, at) : Lexer.afterLiteral(text, at));
            if (depth <= 0 && c == last) {
                return;
            }
        }
    }
}
