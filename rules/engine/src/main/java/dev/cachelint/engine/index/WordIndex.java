package dev.cachelint.engine.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the files that mention a word, and remembers the answers. Asking thousands of vocabularies is a cache miss each,
 * so their sketches lie side by side here and turn most files away first. Safe to share between threads.
 */
public final class WordIndex {
    /** For an editor that stays open, where each half-typed name is asked about. */
    private static final int MOST_CARRIED_OVER = 20_000;

    private final List<Vocabulary> files;
    private final long[][] sketches;
    private final Map<String, BitSet> known = new ConcurrentHashMap<>();

    public WordIndex(List<Vocabulary> files) {
        this.files = files;
        this.sketches = new long[Vocabulary.SKETCH_LONGS][files.size()];
        for (int file = 0; file < files.size(); file++) {
            sketch(file);
        }
    }

    private WordIndex(WordIndex earlier, int position, Vocabulary words) {
        files = new ArrayList<>(earlier.files);
        files.set(position, words);
        sketches = Arrays.stream(earlier.sketches).map(long[]::clone).toArray(long[][]::new);
        sketch(position);
        if (earlier.known.size() > MOST_CARRIED_OVER) {
            return;
        }
        earlier.known.forEach((word, found) -> {
            BitSet now = found;
            if (found.get(position) != words.mentions(word)) {
                now = (BitSet) found.clone();
                now.flip(position);
            }
            known.put(word, now);
        });
    }

    private void sketch(int file) {
        long[] sketch = files.get(file).sketch();
        for (int part = 0; part < sketch.length; part++) {
            sketches[part][file] = sketch[part];
        }
    }

    /** The index after an edit of one file, with all that this one has looked up. */
    public WordIndex with(int position, Vocabulary words) {
        return new WordIndex(this, position, words);
    }

    /** By position in the list of files. The set is the caller's to change. */
    public BitSet filesMentioning(String word) {
        return (BitSet) known.computeIfAbsent(word, this::search).clone();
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
