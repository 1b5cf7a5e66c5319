package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A key cut at its separators. An id is written {@code #}, and any other wildcard {@code *}.
 *
 * @param goesOn whether code that cannot be read adds an unknown number of them
 */
public record Segments(List<String> all, boolean goesOn) {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}*#]+");

    public static Segments of(Key key) {
        StringBuilder text = new StringBuilder();
        for (Key.Part part : key.parts()) {
            if (part instanceof Key.Text literal) {
                text.append(literal.text());
            } else if (part instanceof Key.Wildcard wildcard) {
                if (wildcard.kind() == Key.Kind.UNREADABLE || Values.bare(wildcard.value()) instanceof Value.Unknown) {
                    return new Segments(List.of(SEPARATORS.split(text + "*")), true);
                }
                text.append(wildcard.kind() == Key.Kind.ID ? '#' : '*');
            }
        }
        return new Segments(List.of(SEPARATORS.split(text)), false);
    }

    /** {@code shop:*:#} may be {@code shop:item:#}. They must share a word, or {@code *:#} would be nearly every key. */
    public boolean mayEqual(Segments other) {
        boolean sharesWord = false;
        for (int i = 0; i < Math.min(all.size(), other.all.size()); i++) {
            String own = all.get(i);
            String others = other.all.get(i);
            boolean isWord = !Words.of(own).isEmpty();
            sharesWord |= isWord && own.equals(others);
            if (!own.equals(others)
                    && !(own + others).contains("*")
                    && (isWord || !Words.of(others).isEmpty() || !(own + others).contains("#"))) {
                return false;
            }
        }
        return sharesWord
                && (all.size() == other.all.size() || (all.size() < other.all.size() ? goesOn : other.goesOn));
    }
}
