package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.source.Limits;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A key, as far as it can be read. */
public final class Key {
    public static final Key NONE = new Key(List.of(), List.of());

    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final List<Part> parts;
    private final List<String> names;
    /** The words that it has only at times, as {@code (full ? "detail:" : "item:") + id} has both. */
    private final Set<String> occasional;

    private @Nullable String pattern;
    private @Nullable String family;

    public Key(List<Part> parts, List<String> names) {
        this(parts, names, Set.of());
    }

    private Key(List<Part> parts, List<String> names, Set<String> occasional) {
        this.parts = parts;
        this.names = names;
        this.occasional = occasional;
    }

    public sealed interface Part {}

    public record Text(String text) implements Part {}

    /**
     * A part that is known only at run time.
     *
     * @param open whether a caller can still say more about it
     */
    public record Wildcard(int fingerprint, Kind kind, String name, boolean open, Value value) implements Part {
        /** Whether it is the present date, and not one that was asked about. */
        public boolean readsClock() {
            return Values.contains(
                    value,
                    part -> (part instanceof Value.Call call
                                    && (Term.NOW.has(call.name())
                                            || call.meaningByName().readsClock()
                                            || TypeGroup.DATE.has(Values.nameOf(call.receiver()))
                                            || (!call.looksLikeInstanceCall()
                                                    && call.arguments().isEmpty())))
                            || (part instanceof Value.Creation made
                                    && made.arguments().isEmpty())
                            || (part instanceof Value.Call ticking
                                    && ticking.arguments().isEmpty()
                                    && Term.MILLIS.has(ticking.name())));
        }
    }

    public enum Kind {
        /** A number, or something named id. */
        ID,
        DATE,
        /** A fresh random id or code. */
        GENERATED,
        /** Configured, or a constant that cannot be read: the same for every key. */
        CONSTANT,
        /** Built by code that cannot be read. */
        UNREADABLE,
        VARIABLE
    }

    public List<Part> parts() {
        return parts;
    }

    /** Of the constants, variables and methods that its text came through, and text that it has only at times. */
    public List<String> names() {
        return names;
    }

    public static Key of(String text) {
        return text.isEmpty() ? NONE : new Key(List.of(new Text(text)), List.of());
    }

    public Key then(Key next) {
        List<Part> joined = new ArrayList<>(parts);
        for (Part part : next.parts) {
            if (part instanceof Text text && !joined.isEmpty() && joined.get(joined.size() - 1) instanceof Text last) {
                joined.set(joined.size() - 1, new Text(last.text + text.text));
            } else {
                joined.add(part);
            }
        }
        Limits.checkKey(joined.stream()
                .mapToInt(part -> part instanceof Text text ? text.text.length() : 1)
                .sum());
        return new Key(joined, names, occasional).named(next.names).atTimes(next.occasional);
    }

    Key named(List<String> more) {
        if (more.isEmpty()) {
            return this;
        }
        Set<String> all = new LinkedHashSet<>(names);
        all.addAll(more);
        return new Key(parts, List.copyOf(all), occasional);
    }

    /** Only where it came from, for a key that is made out of this one. */
    Key withoutParts() {
        return new Key(List.of(), names, occasional);
    }

    Key atTimes(Set<String> words) {
        if (words.isEmpty()) {
            return this;
        }
        Set<String> all = new HashSet<>(occasional);
        all.addAll(words);
        return new Key(parts, names, all);
    }

    /** All that it may have. A configured prefix counts by its name. */
    Set<String> words() {
        Set<String> words = new HashSet<>(occasional);
        words.addAll(Words.of(pattern()));
        wildcards().stream()
                .filter(wildcard -> wildcard.kind == Kind.CONSTANT && !(wildcard.value instanceof Value.Choice))
                .forEach(wildcard -> words.add("<" + wildcard.name + ">"));
        return words;
    }

    /** Whether a condition picks some of its words, so that it belongs to several families. */
    public boolean hasAlternatives() {
        return !occasional.isEmpty();
    }

    /** Whether some choice of their alternatives gives both the same words. */
    public boolean mayEqual(Key other) {
        Set<String> own = words();
        Set<String> others = other.words();
        return !Collections.disjoint(own, others)
                && own.stream().allMatch(word -> others.contains(word) || occasional.contains(word))
                && others.stream().allMatch(word -> own.contains(word) || other.occasional.contains(word));
    }

    public List<Wildcard> wildcards() {
        List<Wildcard> wildcards = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof Wildcard wildcard) {
                wildcards.add(wildcard);
            }
        }
        return wildcards;
    }

    private boolean hasWildcard(Predicate<Wildcard> test) {
        for (Part part : parts) {
            if (part instanceof Wildcard wildcard && test.test(wildcard)) {
                return true;
            }
        }
        return false;
    }

    public boolean has(Kind kind) {
        return hasWildcard(wildcard -> wildcard.kind == kind);
    }

    public boolean varies() {
        return hasWildcard(wildcard -> wildcard.kind != Kind.CONSTANT);
    }

    /** Whether each round of the loop has another key. */
    public boolean changesIn(Scope loop) {
        return hasWildcard(wildcard -> Values.changesIn(wildcard.value, loop));
    }

    public boolean isOpen() {
        return hasWildcard(Wildcard::open);
    }

    /** False when all that it says is hidden in a jar, or comes with the data. */
    public boolean isReadable() {
        return hasBusinessWord()
                || wildcards().stream()
                        .noneMatch(wildcard -> wildcard.kind == Kind.UNREADABLE
                                || (wildcards().size() > 1
                                        && wildcard.kind == Kind.VARIABLE
                                        && wildcard.value instanceof Value.Call));
    }

    /** Such as {@code product:*}. */
    public String pattern() {
        if (pattern == null) {
            pattern = spellPattern();
        }
        return pattern;
    }

    private String spellPattern() {
        StringBuilder pattern = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Text text) {
                pattern.append(text.text);
            } else if (pattern.isEmpty() || pattern.charAt(pattern.length() - 1) != '*') {
                pattern.append('*');
            }
        }
        return pattern.toString();
    }

    /** For reports: a configured prefix as the project's files give it. A deployment may give another. */
    public Key withConfiguredText() {
        return new Key(parts.stream().map(Key::configured).toList(), names, occasional);
    }

    private static Part configured(Part part) {
        Value given =
                part instanceof Wildcard wildcard && wildcard.value instanceof Value.Setting ? wildcard.value : null;
        while (given instanceof Value.Setting setting) {
            given = setting.fallback();
        }
        return given instanceof Value.Constant constant && constant.value() instanceof String text
                ? new Text(text)
                : part;
    }

    /** Equal for the same key within one run of a method. */
    public List<Object> identity() {
        List<Object> identity = new ArrayList<>();
        for (Part part : parts) {
            identity.add(part instanceof Wildcard wildcard ? (Object) wildcard.fingerprint : part);
        }
        return identity;
    }

    /**
     * Equal for keys of one kind anywhere in a project, and empty for a key that says too little to be matched. A
     * configured prefix counts by its name.
     */
    public String family() {
        if (family == null) {
            family = spellFamily();
        }
        return family;
    }

    private String spellFamily() {
        StringBuilder family = new StringBuilder();
        for (String piece : SEPARATORS.split(pattern(), -1)) {
            // A number belongs to its word, as in v2, and alone it is an id.
            if (!Words.of(piece).isEmpty()) {
                family.append(family.isEmpty() ? "" : " ").append(piece.toLowerCase(Locale.ROOT));
            }
        }
        for (Wildcard wildcard : wildcards()) {
            if (wildcard.kind == Kind.CONSTANT) {
                family.append(" <").append(wildcard.name).append('>');
            }
        }
        return family.isEmpty() ? "" : family + (varies() ? " *" : "");
    }

    public boolean hasBusinessWord() {
        return Words.of(pattern()).stream().anyMatch(word -> !Term.GENERIC_LOCK.has(word));
    }

    /** Its text, and the constants and methods that the text came through. */
    public List<String> spellings() {
        List<String> all = new ArrayList<>(names);
        all.add(pattern());
        for (Wildcard wildcard : wildcards()) {
            if (wildcard.kind == Kind.CONSTANT || wildcard.kind == Kind.UNREADABLE) {
                all.addAll(Values.names(wildcard.value));
            }
            if (wildcard.kind == Kind.CONSTANT || Term.KEY.isIn(wildcard.name)) {
                all.add(wildcard.name);
            }
        }
        return all;
    }

    /** The same pattern, for a loop's variable that stands for each such key in turn. */
    Key varyingWith(Value item, int fingerprint) {
        return new Key(
                parts.stream()
                        .map(part -> part instanceof Wildcard wildcard && wildcard.kind() != Kind.CONSTANT
                                ? new Wildcard(fingerprint, wildcard.kind(), wildcard.name(), wildcard.open(), item)
                                : part)
                        .toList(),
                names,
                occasional);
    }
}
