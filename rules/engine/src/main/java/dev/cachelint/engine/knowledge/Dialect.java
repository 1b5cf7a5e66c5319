package dev.cachelint.engine.knowledge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How a client spells a fix, and what its users are told to do. {@code clients.dialects} gives the notation. */
public record Dialect(List<String> owners) {
    public static final Dialect COMMON = new Dialect(List.of("*"));
    private static final Map<String, List<Phrase>> PHRASES = read();

    /** One line: its text, and its conditions by name. */
    public record Phrase(String text, Map<String, String> conditions) {
        public String condition(String name) {
            return conditions.getOrDefault(name, "");
        }

        public List<String> needs() {
            return DataFile.words(condition("needs").replace(',', ' '));
        }
    }

    /** Of a call that matched the row, and went through objects of these classes. */
    public static Dialect of(Row row, List<String> classes) {
        String group = row.owner().contains(".") ? Catalogue.SOURCELESS : row.owner();
        return new Dialect(
                Stream.concat(classes.stream(), Stream.of(group, "*")).toList());
    }

    private static Map<String, List<Phrase>> read() {
        Map<String, List<Phrase>> phrases = new HashMap<>();
        List<String> owners = List.of();
        for (String entry : DataFile.entries("clients.dialects")) {
            List<String> words = DataFile.words(entry);
            int equals = words.indexOf("=");
            if (equals < 0) {
                String within = words.get(1).endsWith(":") ? words.get(1).replace(':', '.') : "";
                owners = words.stream()
                        .skip(within.isEmpty() ? 1 : 2)
                        .map(within::concat)
                        .toList();
                continue;
            }
            Map<String, String> conditions = new HashMap<>();
            words.subList(1, equals).forEach(word -> conditions.put(word.split("=", 2)[0], word.split("=", 2)[1]));
            Phrase phrase = new Phrase(String.join(" ", words.subList(equals + 1, words.size())), conditions);
            for (String topic : words.get(0).split("\\|", -1)) {
                for (String owner : owners) {
                    phrases.computeIfAbsent(owner + " " + topic, absent -> new ArrayList<>())
                            .add(phrase);
                }
            }
        }
        return phrases;
    }

    /** The lines on any of the topics, the most particular dialect's first. */
    public List<Phrase> on(String... topics) {
        return owners.stream()
                .flatMap(owner -> Stream.of(topics).map(topic -> owner + " " + topic))
                .flatMap(key -> PHRASES.getOrDefault(key, List.of()).stream())
                .toList();
    }

    public Optional<String> text(String... topics) {
        return on(topics).stream().findFirst().map(Phrase::text);
    }

    public List<String> words(String topic) {
        return DataFile.words(text(topic).orElse(""));
    }

    public boolean is(String trait) {
        return on("is").stream().anyMatch(phrase -> DataFile.words(phrase.text).contains(trait));
    }
}
