package dev.cachelint.guard.value;

import dev.cachelint.guard.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * JSON that gives back what went in. Jackson leaves at zero a field that is absent or that it cannot set, which would
 * pass for a sound value. So every field is written, a value that does not read back is refused, and so is stored JSON
 * from before a field was renamed or added.
 *
 * @param writer writes every field
 * @param sparseWriter leaves out what the mapper and the annotations say, as release 0.1.0 did
 * @param plainReader reads into maps, lists and scalars
 */
public record CheckedJson<V>(Writer<V> writer, Writer<V> sparseWriter, Reader<V> reader, Reader<Object> plainReader)
        implements Codec<V> {
    /** Encodes a value. */
    public interface Writer<V> {
        byte[] write(V value) throws IOException;
    }

    /** Decodes one. */
    public interface Reader<V> {
        @Nullable
        V read(byte[] bytes) throws IOException;
    }

    @Override
    public byte[] encode(V value) throws IOException {
        byte[] json = writer.write(value);
        Set<String> lost = new TreeSet<>();
        try {
            V copy = reader.read(json);
            byte[] again = copy == null ? json : writer.write(copy);
            if (!Arrays.equals(json, again)) {
                // Only a value that turns blank counts, since a getter may work its own out from the clock.
                Map<String, Integer> after = fields(again);
                fields(json).forEach((path, set) -> {
                    if (after.getOrDefault(path, 0) < set) {
                        lost.add(path);
                    }
                });
            }
        } catch (IOException | RuntimeException cannotTell) {
            // Whoever decodes it will report a failure to read. One to write again tells nothing.
            return json;
        }
        if (!lost.isEmpty()) {
            throw new IOException("It reads back without " + String.join(", ", lost)
                    + "; give Jackson a setter or a constructor for each, or mark it @JsonIgnore");
        }
        return json;
    }

    @Override
    public @Nullable V decode(byte[] bytes) throws IOException {
        V value = reader.read(bytes);
        if (value == null) {
            return null;
        }
        Set<String> lacking;
        try {
            lacking = lacking(bytes, value);
        } catch (IOException | RuntimeException cannotBeWrittenAgain) {
            // Such as a getter that needs a field which is never stored. That tells nothing of the shape.
            return value;
        }
        if (!lacking.isEmpty()) {
            throw new IOException("The stored " + value.getClass().getName() + " lacks " + String.join(", ", lacking));
        }
        return value;
    }

    @Override
    public @Nullable V decodeAgain(byte[] bytes) throws IOException {
        return reader.read(bytes);
    }

    private Set<String> lacking(byte[] stored, V value) throws IOException {
        byte[] again = writer.write(value);
        if (Arrays.equals(stored, again)) {
            return Set.of();
        }
        Set<String> present = fields(stored).keySet();
        Set<String> known = fields(again).keySet();
        // An absent field may have been left out on purpose, unless there is an unknown one: that may be it, renamed.
        Set<String> lacking = new TreeSet<>(
                known.containsAll(present) ? fields(sparseWriter.write(value)).keySet() : known);
        lacking.removeAll(present);
        return lacking;
    }

    /** Returns the path of each field, and how often it holds something other than null, zero, false or nothing. */
    private Map<String, Integer> fields(byte[] json) throws IOException {
        Map<String, Integer> fields = new HashMap<>();
        addFields("$", plainReader.read(json), fields);
        return fields;
    }

    // With no index, since a set may come out in another order.
    private static void addFields(String path, @Nullable Object node, Map<String, Integer> fields) {
        if (node instanceof Map<?, ?> object) {
            object.forEach((name, child) -> {
                fields.merge(path + "." + name, isBlank(child) ? 0 : 1, Integer::sum);
                addFields(path + "." + name, child, fields);
            });
        } else if (node instanceof List<?> array) {
            array.forEach(element -> addFields(path + "[]", element, fields));
        }
    }

    private static boolean isBlank(@Nullable Object node) {
        return node == null
                || node.equals(false)
                || node.equals("")
                || node.equals(List.of())
                || node.equals(Map.of())
                || (node instanceof Number number && number.doubleValue() == 0);
    }
}
