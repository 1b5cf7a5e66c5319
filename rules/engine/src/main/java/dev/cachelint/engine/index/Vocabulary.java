package dev.cachelint.engine.index;

import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The identifiers of a file, gathered without parsing it, so that the engine parses only what can matter. It may claim
 * a word that is absent, and never denies one that is there.
 */
public final class Vocabulary {
    /** Stands for the remainder operator. */
    public static final String REMAINDER = "%";

    /** Stands for a name that ends in {@code Random} and is followed by an argument. */
    public static final String SEEDED = "Random(_";

    static final int SKETCH_LONGS = 16;

    private final int[] hashes;
    private final long[] sketch = new long[SKETCH_LONGS];
    private final List<String> redisNames;

    private final String packageName;
    private final List<String> topLevelTypes;
    private final List<String> types;
    private final List<Heir> heirs;
    private volatile @Nullable Map<String, List<Signatures.Member>> signatures;
    private @Nullable Map<Span, Vocabulary> parts;
    private volatile @Nullable String literals;

    Vocabulary(
            int[] hashes,
            List<String> redisNames,
            String packageName,
            List<String> topLevelTypes,
            List<String> types,
            List<Heir> heirs) {
        this.heirs = heirs;
        this.types = types;
        this.packageName = packageName;
        this.topLevelTypes = topLevelTypes;
        this.hashes = hashes;
        this.redisNames = redisNames;
        for (int hash : hashes) {
            if (hash != 0) {
                sketch[sketchPart(hash)] |= sketchBits(hash);
            }
        }
    }

    /** A Bloom filter of the words, in which each word has two bits of one part. */
    long[] sketch() {
        return sketch;
    }

    static int sketchPart(int hash) {
        return ((hash * 0x9E3779B9) >>> 28) % SKETCH_LONGS;
    }

    static long sketchBits(int hash) {
        int mixed = hash * 0x9E3779B9;
        return (1L << (mixed >>> 22)) | (1L << (mixed >>> 16));
    }

    public static Vocabulary of(String text) {
        return new WordScanner(text).scan();
    }

    public boolean mentions(String word) {
        return hashes[slot(hashes, word.hashCode())] != 0;
    }

    public boolean mentionsAny(Collection<String> words) {
        for (String word : words) {
            if (mentions(word)) {
                return true;
            }
        }
        return false;
    }

    /**
     * A class of the file, and a name that follows its {@code extends} or {@code implements}.
     *
     * @param isArgument true for {@code User} in {@code extends Cache<User>}: the class may give one, but is none
     */
    public record Heir(String name, String supertype, boolean isArgument) {}

    public List<Heir> heirs() {
        return heirs;
    }

    /** With the nested ones. */
    public List<String> types() {
        return types;
    }

    public String packageName() {
        return packageName;
    }

    public List<String> topLevelTypes() {
        return topLevelTypes;
    }

    /** The capitalised names that contain {@code Redis} or {@code Jedis}: those of wrappers, perhaps with no source. */
    public List<String> redisNames() {
        return redisNames;
    }

    /** Read once and kept here, where the next analysis finds them. The names are of annotations that make getters. */
    public Map<String, List<Signatures.Member>> signatures(Supplier<String> text, List<String> getterNames) {
        Map<String, List<Signatures.Member>> known = signatures;
        if (known == null) {
            known = Signatures.in(text.get(), mentionsAny(getterNames));
            signatures = known;
        }
        return known;
    }

    /** Its string literals with their quotes, run together, which is far less to search than its text. */
    public String literals(Supplier<String> source) {
        String known = literals;
        if (known == null) {
            String text = source.get();
            StringBuilder found = new StringBuilder();
            for (int at = 0; at < text.length(); ) {
                char c = text.charAt(at);
                int end = c == '/'
                        ? Lexer.afterComment(text, at)
                        : c == '"' || c == '\'' ? Lexer.afterLiteral(text, at) : at;
                if (c == '"') {
                    found.append(text, at, end);
                }
                at = Math.max(at + 1, end);
            }
            known = found.toString();
            literals = known;
        }
        return known;
    }

    /** The words of a stretch of the file's code, such as a method's body. They are kept too. */
    public synchronized Vocabulary within(Span part, String text) {
        if (parts == null) {
            parts = new HashMap<>();
        }
        return parts.computeIfAbsent(part, absent -> of(part.of(text)));
    }

    /** Where a hash stands in an open-addressed table, or the free slot for it. */
    static int slot(int[] table, int hash) {
        int mask = table.length - 1;
        int at = (hash ^ hash >>> 15) & mask;
        int stored = stored(hash);
        while (table[at] != 0 && table[at] != stored) {
            at = (at + 1) & mask;
        }
        return at;
    }

    static int stored(int hash) {
        return hash == 0 ? 1 : hash;
    }
}
