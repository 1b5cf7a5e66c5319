package dev.cachelint.engine.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The words in names and keys. */
public final class Words {
    /** The same few thousand names are asked about again and again. The bound is for an editor that stays open. */
    private static final int MOST_REMEMBERED = 50_000;

    private static final Map<String, List<String>> SPLIT = new ConcurrentHashMap<>();

    private Words() {}

    /** Lower-case words, split at case changes and at all that is no letter: {@code HTTPLock_v2} is http, lock, v. */
    public static List<String> of(String name) {
        List<String> words = SPLIT.get(name);
        if (words == null) {
            if (SPLIT.size() >= MOST_REMEMBERED) {
                SPLIT.clear();
            }
            words = List.copyOf(split(name));
            SPLIT.put(name, words);
        }
        return words;
    }

    private static List<String> split(String name) {
        List<String> words = new ArrayList<>();
        int start = -1;
        for (int i = 0; i <= name.length(); i++) {
            boolean letter =
                    i < name.length() && (Character.isLetter(name.charAt(i)) || Character.isSurrogate(name.charAt(i)));
            if (start >= 0 && (!letter || startsWord(name, i))) {
                words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
                start = -1;
            }
            if (letter && start < 0) {
                start = i;
            }
        }
        return words;
    }

    private static boolean startsWord(String name, int at) {
        return Character.isUpperCase(name.charAt(at))
                && (!Character.isUpperCase(name.charAt(at - 1))
                        || (at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1))));
    }

    public static String first(String name) {
        List<String> words = of(name);
        return words.isEmpty() ? "" : words.get(0);
    }

    public static String last(String name) {
        List<String> words = of(name);
        return words.isEmpty() ? "" : words.get(words.size() - 1);
    }

    public static boolean hasAny(String name, Set<String> wanted) {
        List<String> words = of(name);
        for (int i = 0; i < words.size(); i++) {
            if (wanted.contains(words.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** How often the name stands in the text, and not as part of a longer one. */
    public static long occurrences(String name, String text) {
        String alone = "(?<!\\p{javaJavaIdentifierPart})" + Pattern.quote(name) + "(?!\\p{javaJavaIdentifierPart})";
        return text.contains(name)
                ? Pattern.compile(alone).matcher(text).results().count()
                : 0;
    }

    /** The name, with a number after it if it does not fit without. */
    public static String numbered(String wanted, Predicate<String> fits) {
        String name = wanted;
        for (int number = 2; !fits.test(name); number++) {
            name = wanted + number;
        }
        return name;
    }

    public static boolean isName(String token) {
        return Character.isJavaIdentifierStart(token.charAt(0));
    }

    /** Spelt like a class: a capital, then some lower case. */
    public static boolean isTypeLike(String name) {
        return !name.isEmpty() && Character.isUpperCase(name.charAt(0)) && !isConstantLike(name);
    }

    public static boolean isConstantLike(String name) {
        return !name.isEmpty() && name.equals(name.toUpperCase(Locale.ROOT));
    }

    /** Such as {@code getName}, from "get" and "name". */
    public static String accessor(String verb, String field) {
        return verb + Character.toUpperCase(field.charAt(0)) + field.substring(1);
    }

    /** The field that a getter is named for; any other name as it is. */
    public static String property(String getter) {
        int prefix = getter.startsWith("get") ? 3 : getter.startsWith("is") ? 2 : getter.length();
        return prefix == getter.length()
                ? getter
                : Character.toLowerCase(getter.charAt(prefix)) + getter.substring(prefix + 1);
    }
}
