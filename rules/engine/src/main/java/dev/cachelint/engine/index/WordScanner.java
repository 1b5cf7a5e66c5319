package dev.cachelint.engine.index;

import dev.cachelint.engine.syntax.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass over a file's text that skips comments and literals. It runs on every file, so it avoids allocation. */
final class WordScanner {
    private static final Pattern ESCAPE = Pattern.compile("\\\\\\\\|\\\\u+(\\p{XDigit}{4})");

    private static final int EXTENDS = "extends".hashCode();
    private static final int IMPLEMENTS = "implements".hashCode();
    private static final int PACKAGE = "package".hashCode();
    private static final int CLASS = "class".hashCode();
    private static final int INTERFACE = "interface".hashCode();
    private static final int ENUM = "enum".hashCode();
    private static final int RECORD = "record".hashCode();

    private final String source;
    private final char[] text;
    private final List<String> redisNames = new ArrayList<>(0);
    private int[] hashes = new int[128];
    private int size;
    private final StringBuilder packageName = new StringBuilder();
    private final List<String> topLevelTypes = new ArrayList<>(1);
    private final List<String> types = new ArrayList<>(1);
    private String declared = "";
    private final List<Vocabulary.Heir> heirs = new ArrayList<>(0);
    private Expecting expecting = Expecting.ANYTHING;
    private int depth;
    private int angles;

    private enum Expecting {
        ANYTHING,
        PACKAGE_NAME,
        TYPE_NAME,
        SUPERTYPES
    }

    WordScanner(String written) {
        source = unescaped(written);
        text = source.toCharArray();
    }

    static String unescaped(String written) {
        return !written.contains("\\u")
                ? written
                : ESCAPE.matcher(written)
                        .replaceAll(match -> Matcher.quoteReplacement(
                                match.group(1) == null
                                        ? match.group()
                                        : Character.toString(Integer.parseInt(match.group(1), 16))));
    }

    Vocabulary scan() {
        char[] chars = text;
        int at = 0;
        while (at < chars.length) {
            char c = chars[at];
            if (c <= ' ') {
                at++;
            } else if (isLetter(c)) {
                at = word(at);
            } else if (c == '/') {
                at = Math.max(at + 1, Lexer.afterComment(source, at));
            } else if (c == '"' || c == '\'') {
                at = Lexer.afterLiteral(source, at);
            } else {
                punctuation(c);
                at++;
            }
        }
        return new Vocabulary(hashes, redisNames, packageName.toString(), topLevelTypes, types, heirs);
    }

    private void punctuation(char c) {
        switch (c) {
            case '%' -> add(Vocabulary.REMAINDER.hashCode());
            case '<' -> angles++;
            case '>' -> angles--;
            case '{', '(', '}', ')', ';' -> {
                angles = 0;
                depth += c == '{' || c == '(' ? 1 : c == ';' ? 0 : -1;
                // An annotation's arguments may stand among the supertypes.
                if (c == '{' || c == ';') {
                    declared = "";
                    expecting = Expecting.ANYTHING;
                }
            }
            default -> {}
        }
    }

    private void declaration(int start, int end, int hash) {
        switch (expecting) {
            case PACKAGE_NAME ->
                packageName.append(packageName.isEmpty() ? "" : ".").append(source, start, end);
            case SUPERTYPES -> heirs.add(new Vocabulary.Heir(declared, source.substring(start, end), angles > 0));
            case TYPE_NAME -> {
                declared = source.substring(start, end);
                types.add(declared);
                if (depth == 0) {
                    topLevelTypes.add(declared);
                }
                expecting = Expecting.ANYTHING;
            }
            case ANYTHING -> {
                if ((hash == EXTENDS || hash == IMPLEMENTS) && !declared.isEmpty()) {
                    expecting = Expecting.SUPERTYPES;
                } else if (depth == 0 && hash == PACKAGE) {
                    expecting = Expecting.PACKAGE_NAME;
                } else if (hash == CLASS || hash == INTERFACE || hash == ENUM || hash == RECORD) {
                    // Not Foo.class, nor a variable called record.
                    int next = Lexer.afterBlanks(source, end);
                    expecting = next < text.length && isLetter(text[next]) ? Expecting.TYPE_NAME : Expecting.ANYTHING;
                }
            }
        }
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || (c > 127 && c != '\uFEFF');
    }

    private int word(int start) {
        char[] chars = text;
        int hash = 0;
        int end = start;
        int lastR = -1;
        boolean redis = false;
        for (; end < chars.length; end++) {
            char c = chars[end];
            if (c < 'a' || c > 'z') {
                if (c == 'R') {
                    lastR = end;
                    redis |= source.startsWith("Redis", end);
                } else if (c == 'J') {
                    redis |= source.startsWith("Jedis", end);
                } else if (!isLetter(c) && (c < '0' || c > '9')) {
                    break;
                }
            }
            hash = 31 * hash + c;
        }
        declaration(start, end, hash);
        if (add(hash) && redis && chars[start] <= 'Z') {
            redisNames.add(source.substring(start, end));
        }
        if (end - lastR == "Random".length() && source.startsWith("Random", lastR) && hasArgument(end)) {
            add(Vocabulary.SEEDED.hashCode());
        }
        return end;
    }

    private boolean hasArgument(int from) {
        int open = Lexer.afterBlanks(source, from);
        return source.startsWith("(", open) && !source.startsWith(")", Lexer.afterBlanks(source, open + 1));
    }

    /** Whether the hash is new. */
    private boolean add(int hash) {
        int slot = Vocabulary.slot(hashes, hash);
        if (hashes[slot] != 0) {
            return false;
        }
        hashes[slot] = Vocabulary.stored(hash);
        if (++size * 4 > hashes.length * 3) {
            int[] old = hashes;
            hashes = new int[old.length * 2];
            for (int kept : old) {
                if (kept != 0) {
                    hashes[Vocabulary.slot(hashes, kept)] = kept;
                }
            }
        }
        return true;
    }
}
