package dev.cachelint.engine.policy.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.KeyPatterns;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A project's {@code cache-lint.properties}. It does not change once read. */
public final class Settings {
    public static final String FILE_NAME = "cache-lint.properties";

    private static final List<String> KEYS = List.of(
            "fail-on",
            "include",
            "exclude",
            "tests",
            "generated",
            "encoding",
            "deadline-words",
            "cache-keys",
            "deadline-keys",
            "dependencies");
    private static final List<String> GROUPS = List.of("rule", "wrapper", "dependencies");

    private enum Flag {
        TRUE,
        FALSE
    }

    private final Path root;
    private final Map<RuleId, Level> levels = new EnumMap<>(RuleId.class);
    private final List<Row> wrappers = new ArrayList<>();
    private final Map<Path, List<Feature>> features = new HashMap<>();
    private List<String> deadlineWords = List.of();
    private KeyPatterns cacheKeys = KeyPatterns.NONE;
    private KeyPatterns deadlineKeys = KeyPatterns.NONE;
    private Globs include = Globs.NONE;
    private Globs exclude = Globs.NONE;
    private FailOn failOn = FailOn.ERROR;
    private boolean tests;
    private boolean generated;
    private @Nullable Charset encoding;

    private Settings(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /** The settings in this folder, or the defaults if it has none. Throws {@link SettingsException}. */
    public static Settings load(Path root) {
        return parse(root, textOf(root.resolve(FILE_NAME)));
    }

    public static Settings parse(Path root, String text) {
        Settings settings = new Settings(root);
        Path file = settings.root.resolve(FILE_NAME);
        Map<String, Integer> seen = new HashMap<>();
        for (Property property : Property.all(file, text)) {
            Integer earlier = seen.put(property.key(), property.line());
            if (earlier != null) {
                throw new SettingsException(
                        file, property.line(), "'" + property.key() + "' is already set on line " + earlier);
            }
            try {
                settings.set(property);
            } catch (IllegalArgumentException e) {
                throw new SettingsException(file, property.line(), String.valueOf(e.getMessage()));
            }
        }
        return settings;
    }

    /** A file that is not there is empty. */
    static String textOf(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException e) {
            throw new SettingsException(file, e);
        }
    }

    /** Throws an {@link IllegalArgumentException} that the user can read. */
    public static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("unknown encoding '" + name + "'; use a name such as UTF-8 or GBK", e);
        }
    }

    private void set(Property property) {
        String value = property.value();
        switch (property.key()) {
            case "fail-on" -> failOn = FailOn.named(value);
            case "include" -> include = Globs.parse(value);
            case "exclude" -> exclude = Globs.parse(value);
            case "tests" -> tests = Spelling.choice("value", value, Flag.values()) == Flag.TRUE;
            case "generated" -> generated = Spelling.choice("value", value, Flag.values()) == Flag.TRUE;
            case "encoding" -> encoding = charset(value);
            case "deadline-words" -> deadlineWords = words(property);
            case "cache-keys" -> cacheKeys = patterns(property, deadlineKeys);
            case "deadline-keys" -> deadlineKeys = patterns(property, cacheKeys);
            case "dependencies" -> declare(root, property);
            default -> setInGroup(property);
        }
    }

    private void setInGroup(Property property) {
        String key = property.key();
        int dot = key.indexOf('.');
        String name = key.substring(dot + 1);
        switch (dot < 0 ? "" : key.substring(0, dot)) {
            case "rule" -> levels.put(Spelling.rule(name), Spelling.choice("level", property.value(), Level.values()));
            case "wrapper" -> wrappers.add(Row.parse(property.value()));
            case "dependencies" -> declare(root.resolve(name).normalize(), property);
            default -> throw new IllegalArgumentException(unknownKey(key, dot < 0 ? "" : name));
        }
    }

    private static String unknownKey(String key, String name) {
        Optional<String> rule = Spelling.nearest(name.isEmpty() ? key : name, Spelling.ruleNames());
        if (rule.isPresent()) {
            return "unknown key '" + key + "'; did you mean 'rule." + rule.get() + "'?";
        }
        List<String> known = new ArrayList<>(KEYS);
        GROUPS.forEach(group -> known.add(group + "." + (name.isEmpty() ? "NAME" : name)));
        return Spelling.unknown("key", key, known);
    }

    private static List<String> words(Property property) {
        for (String word : property.items()) {
            if (!word.matches("[\\p{L}\\p{M}\\p{N}_-]+")) {
                throw new IllegalArgumentException("'" + word + "' is not a word; write words with commas between");
            }
        }
        return property.items();
    }

    private static KeyPatterns patterns(Property property, KeyPatterns opposite) {
        for (String pattern : property.items()) {
            if (pattern.matches(".*[\"'`;].*")) {
                throw new IllegalArgumentException(
                        "write key patterns without quotes and with commas between: " + pattern);
            }
            if (opposite.patterns().contains(pattern)) {
                throw new IllegalArgumentException("'" + pattern + "' is in both cache-keys and deadline-keys");
            }
        }
        return new KeyPatterns(property.items());
    }

    private void declare(Path folder, Property property) {
        if (!folder.equals(root) && !Files.isDirectory(folder)) {
            throw new IllegalArgumentException("there is no folder " + folder);
        }
        features.put(
                folder,
                property.items().stream()
                        .map(item -> Spelling.choice("dependency", item, Feature.values()))
                        .toList());
    }

    /** Absolute and normalised. */
    public Path root() {
        return root;
    }

    public Level level(RuleId rule) {
        return levels.getOrDefault(rule, rule.defaultLevel());
    }

    public FailOn failOn() {
        return failOn;
    }

    public boolean checksTests() {
        return tests;
    }

    public boolean checksGenerated() {
        return generated;
    }

    public Optional<Charset> encoding() {
        return Optional.ofNullable(encoding);
    }

    public Knowledge knowledge() {
        return new Knowledge(List.copyOf(wrappers), deadlineWords, cacheKeys, deadlineKeys);
    }

    /** What the settings say that this file's module has. */
    public Dependencies dependencies(Path file) {
        Set<Feature> all = EnumSet.noneOf(Feature.class);
        features.forEach((folder, declared) -> {
            if (file.startsWith(folder)) {
                all.addAll(declared);
            }
        });
        return new Dependencies(all);
    }

    /** Whether {@code include} and {@code exclude} let this file be reported on. */
    public boolean includes(Path file) {
        if (include.isEmpty() && exclude.isEmpty()) {
            return true;
        }
        Path relative = root.relativize(file);
        return (include.isEmpty() || include.match(relative)) && !exclude.match(relative);
    }
}
