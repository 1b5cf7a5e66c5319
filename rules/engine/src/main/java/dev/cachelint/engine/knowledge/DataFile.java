package dev.cachelint.engine.knowledge;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A data file packaged with the engine. {@code #} starts a comment line; an indented line continues the one above. */
public final class DataFile {
    private DataFile() {}

    static List<String> entries(String name) {
        try (InputStream in = Objects.requireNonNull(DataFile.class.getResourceAsStream(name), name)) {
            List<String> entries = new ArrayList<>();
            for (String line :
                    pieces(new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\n ", " "), '\n')) {
                if (!line.startsWith("#")) {
                    entries.add(line);
                }
            }
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lists of words, each under the constant that its first word names. */
    static Map<String, Set<String>> lists(String name) {
        Map<String, Set<String>> lists = new HashMap<>();
        for (String entry : entries(name)) {
            List<String> words = words(entry);
            lists.put(constantName(words.get(0)), new HashSet<>(words.subList(1, words.size())));
        }
        return lists;
    }

    /** Reads {@code group NAME EarlierGroup... package: Class...}, or {@code class package: Class...}. */
    static void addGroups(String entry, Map<String, List<String>> groups) {
        List<String> words = words(entry);
        boolean named = words.get(0).equals("group");
        String packageName = "";
        for (String word : words.subList(named ? 2 : 1, words.size())) {
            if (word.endsWith(":")) {
                packageName = word.replace(':', '.');
            } else if (packageName.isEmpty()) {
                for (String member : Objects.requireNonNull(groups.get(word), word)) {
                    add(groups, words.get(1), member);
                }
            } else if (word.endsWith("+")) {
                String type = packageName + word.substring(0, word.length() - 1);
                add(groups, words.get(1), type);
                for (String ending : Catalogue.TWINS) {
                    add(groups, words.get(1), type + ending);
                }
            } else {
                add(groups, named ? words.get(1) : word, packageName + word);
            }
        }
    }

    static <T> void add(Map<String, List<T>> map, String key, T value) {
        map.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
    }

    static String constantName(String word) {
        return word.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    public static List<String> words(String text) {
        return pieces(text, ' ');
    }

    /** It runs for all the data at start-up, so it uses no regular expression. */
    static List<String> pieces(String text, char separator) {
        List<String> pieces = new ArrayList<>();
        for (int from = 0; from < text.length(); ) {
            int next = text.indexOf(separator, from);
            int to = next < 0 ? text.length() : next;
            String piece = text.substring(from, to).strip();
            if (!piece.isEmpty()) {
                pieces.add(piece);
            }
            from = to + 1;
        }
        return pieces;
    }
}
