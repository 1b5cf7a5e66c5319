package dev.cachelint.engine.index;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the files that mention a word. Asking thousands of vocabularies is a cache miss each, so their sketches lie
 * side by side here and turn most files away first.
 */
public final class WordIndex {
    private final List<Vocabulary> files;
    private final long[][] sketches;
    private final Map<String, BitSet> known = new HashMap<>();

    public WordIndex(List<Vocabulary> files) {
        this.files = files;
        this.sketches = new long[Vocabulary.SKETCH_LONGS][files.size()];
        for (int file = 0; file < files.size(); file++) {
            long[] sketch = files.get(file).sketch();
            for (int part = 0; part < sketch.length; part++) {
                sketches[part][file] = sketch[part];
            }
        }
    }

    /** By position in the list of files. The set is the caller's to change. */
    public BitSet filesMentioning(String word) {
        return (BitSet) known.computeIfAbsent(word, this::search).clone();
    }

    public BitSet allFiles() {
        BitSet all = new BitSet();
        all.set(0, files.size());
        return all;
    }

    public Set<String> searched() {
        return known.keySet();
    }

    private BitSet search(String word) {
        int hash = Vocabulary.stored(word.hashCode());
        long[] parts = sketches[Vocabulary.sketchPart(hash)];
        long bits = Vocabulary.sketchBits(hash);
        BitSet found = new BitSet();
        for (int file = 0; file < parts.length; file++) {
            if ((parts[file] & bits) == bits && files.get(file).mentions(word)) {
                found.set(file);
            }
        }
        return found;
    }
}
