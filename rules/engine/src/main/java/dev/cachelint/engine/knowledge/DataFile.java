package dev.cachelint.engine.knowledge;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A data file packaged with the engine. {@code #} starts a comment line; an indented line continues the one above. */
public final class DataFile {
    private DataFile() {}

    public static List<String> entries(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\n ", " ");
            List<String> entries = new ArrayList<>();
            for (String line : RowNotation.pieces(text, '\n')) {
                if (!line.startsWith("#")) {
                    entries.add(line);
                }
            }
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> words(String text) {
        return RowNotation.pieces(text, ' ');
    }
}
