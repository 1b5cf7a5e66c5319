package dev.cachelint.guard.value;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks that stored JSON had every field of the value that was read from it. Jackson leaves an absent field at zero,
 * so without this, JSON from before a field was renamed or added would pass for a sound value.
 *
 * @param writer writes as the codec does
 * @param fullWriter also writes the fields that the codec leaves out, such as nulls
 */
public record JsonShape<V>(Writer<V> writer, Writer<V> fullWriter, Parser parser) {
    /** Encodes a value. */
    public interface Writer<V> {
        byte[] write(V value) throws IOException;
    }

    /** Reads bytes into plain maps, lists and scalars. */
    public interface Parser {
        @Nullable
        Object parse(byte[] bytes) throws IOException;
    }

    public void check(byte[] stored, V value) throws IOException {
        Set<String> lacking;
        try {
            lacking = lacking(stored, value);
        } catch (IOException | RuntimeException cannotBeWrittenAgain) {
            // Such as a getter that needs a field which is never stored. That tells nothing of the shape.
            return;
        }
        if (!lacking.isEmpty()) {
            throw new IOException("The stored " + value.getClass().getName() + " lacks " + String.join(", ", lacking));
        }
    }

    private Set<String> lacking(byte[] stored, V value) throws IOException {
        byte[] again = writer.write(value);
        if (Arrays.equals(stored, again)) {
            return Set.of();
        }
        Set<String> present = paths(stored);
        Set<String> written = paths(again);
        if (!present.containsAll(written) || written.containsAll(present)) {
            return without(written, present);
        }
        // An unknown field is a newer one, unless a known one is absent: then it may be that one, renamed.
        Set<String> known = paths(fullWriter.write(value));
        return known.containsAll(present) ? Set.of() : without(known, present);
    }

    private Set<String> paths(byte[] json) throws IOException {
        Set<String> paths = new HashSet<>();
        addPaths("$", parser.parse(json), paths);
        return paths;
    }

    // With no index, since a set may come out in another order.
    private static void addPaths(String path, @Nullable Object node, Set<String> paths) {
        if (node instanceof Map<?, ?> object) {
            object.forEach((name, child) -> {
                paths.add(path + "." + name);
                addPaths(path + "." + name, child, paths);
            });
        } else if (node instanceof List<?> array) {
            array.forEach(element -> addPaths(path + "[]", element, paths));
        }
    }

    private static Set<String> without(Set<String> all, Set<String> some) {
        Set<String> rest = new TreeSet<>(all);
        rest.removeAll(some);
        return rest;
    }
}
