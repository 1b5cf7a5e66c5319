package dev.cachelint.engine.source;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the files that mention a word. Asking thousands of vocabularies is a cache miss each, so their sketches lie
 * side by side here and turn most files away first.
 */
public final class WordIndex {
    private final List<SourceFile> files;
    private final long[][] sketches;

    public WordIndex(List<SourceFile> files) {
        this.files = files;
        this.sketches = new long[Vocabulary.SKETCH_LONGS][files.size()];
        for (int file = 0; file < files.size(); file++) {
            long[] sketch = files.get(file).vocabulary().sketch();
            for (int part = 0; part < sketch.length; part++) {
                sketches[part][file] = sketch[part];
            }
        }
    }

    public List<SourceFile> filesMentioning(String word) {
        int hash = Vocabulary.stored(word.hashCode());
        long[] parts = sketches[Vocabulary.sketchPart(hash)];
        long bits = Vocabulary.sketchBits(hash);
        List<SourceFile> found = new ArrayList<>();
        for (int file = 0; file < parts.length; file++) {
            if ((parts[file] & bits) == bits && files.get(file).vocabulary().mentions(word)) {
                found.add(files.get(file));
            }
        }
        return found;
    }
}
