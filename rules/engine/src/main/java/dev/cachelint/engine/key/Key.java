package dev.cachelint.engine.key;

import dev.cachelint.engine.flow.Scope;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A key, as far as it can be read.
 *
 * @param names of the constants, variables and methods that its text came through, and text that it has only at times
 */
public record Key(List<Part> parts, List<String> names) {
    public static final Key NONE = new Key(List.of(), List.of());

    /** They say that something is a lock, and not what it guards. */
    private static final Set<String> GENERIC = Set.of(
            "lock",
            "locks",
            "locker",
            "locked",
            "mutex",
            "redis",
            "redisson",
            "redlock",
            "key",
            "keys",
            "distributed",
            "dist",
            "my",
            "read",
            "write",
            "readwrite",
            "rw",
            "fair",
            "reentrant",
            "mylock",
            "rwlock",
            "lockkey",
            "redislock");

    public sealed interface Part {}

    public record Text(String text) implements Part {}

    /**
     * A part that is known only at run time.
     *
     * @param open whether a caller can still say more about it
     */
    public record Hole(int fingerprint, Kind kind, String name, boolean open, Value value) implements Part {}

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
        return new Key(joined, names).named(next.names);
    }

    Key named(List<String> more) {
        Set<String> all = new LinkedHashSet<>(names);
        all.addAll(more);
        return new Key(parts, List.copyOf(all));
    }

    public List<Hole> holes() {
        List<Hole> holes = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof Hole hole) {
                holes.add(hole);
            }
        }
        return holes;
    }

    public boolean has(Kind kind) {
        return holes().stream().anyMatch(hole -> hole.kind == kind);
    }

    public boolean varies() {
        return holes().stream().anyMatch(hole -> hole.kind != Kind.CONSTANT);
    }

    /** Whether each round of the loop has another key. */
    public boolean changesIn(Scope loop) {
        return holes().stream().anyMatch(hole -> Values.changesIn(hole.value, loop));
    }

    public boolean isOpen() {
        return holes().stream().anyMatch(Hole::open);
    }

    /** False when all that it says is hidden in a jar, or comes with the data. */
    public boolean isReadable() {
        return hasBusinessWord()
                || holes().stream()
                        .noneMatch(hole -> hole.kind == Kind.UNREADABLE
                                || (holes().size() > 1
                                        && hole.kind == Kind.VARIABLE
                                        && hole.value instanceof Value.Call));
    }

    /** Such as {@code product:*}. */
    public String pattern() {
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

    /** Equal for the same key within one run of a method. */
    public List<Object> identity() {
        List<Object> identity = new ArrayList<>();
        for (Part part : parts) {
            identity.add(part instanceof Hole hole ? (Object) hole.fingerprint : part);
        }
        return identity;
    }

    /**
     * Equal for keys of one kind anywhere in a project, and empty for a key that says too little to be matched. A
     * configured prefix counts by its name.
     */
    public String family() {
        StringBuilder family = new StringBuilder(String.join(" ", Words.of(pattern())));
        for (Hole hole : holes()) {
            if (hole.kind == Kind.CONSTANT) {
                family.append(" <").append(hole.name).append('>');
            }
        }
        return family.isEmpty() ? "" : family + (varies() ? " *" : "");
    }

    public boolean hasBusinessWord() {
        return Words.of(pattern()).stream().anyMatch(word -> !isGeneric(word));
    }

    static boolean isGeneric(String word) {
        return GENERIC.contains(word);
    }
}
