package dev.cachelint.engine.index;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the files that mention a word. Asking thousands of vocabularies is a cache miss each, so their sketches lie
 * side by side here and turn most files away first.
 */
public final class WordIndex<F> {
    private final List<F> files;
    private final List<Vocabulary> words;
    private final long[][] sketches;

    public WordIndex(List<F> files, Function<F, Vocabulary> vocabulary) {
        this.words = files.stream().map(vocabulary).toList();
        this.files = files;
        this.sketches = new long[Vocabulary.SKETCH_LONGS][files.size()];
        for (int file = 0; file < files.size(); file++) {
            long[] sketch = words.get(file).sketch();
            for (int part = 0; part < sketch.length; part++) {
                sketches[part][file] = sketch[part];
            }
        }
    }

    public List<F> filesMentioning(String word) {
        int hash = Vocabulary.stored(word.hashCode());
        long[] parts = sketches[Vocabulary.sketchPart(hash)];
        long bits = Vocabulary.sketchBits(hash);
        List<F> found = new ArrayList<>();
        for (int file = 0; file < parts.length; file++) {
            if ((parts[file] & bits) == bits && words.get(file).mentions(word)) {
                found.add(files.get(file));
            }
        }
        return found;
    }
}
