package dev.cachelint.engine.policy.baseline;

import dev.cachelint.engine.policy.baseline.Baseline.Entry;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hands out each entry of a baseline once: to the finding that it names, or else to the same code in the place where its
 * file, class or method has gone. Not for sharing between threads.
 */
public final class Allowance {
    /** An entry, and the same finding where it is now. */
    public record Move(Entry from, Entry to) {
        /** With file, class and method all different, it may as well be new code that reads like deleted code. */
        public boolean isDoubtful() {
            return !from.path().equals(to.path())
                    && !owner(from).equals(owner(to))
                    && !name(from).equals(name(to));
        }
    }

    /** Reads the file that an entry names. */
    public interface OldFiles {
        /** Empty text if the file is gone, and no text if it cannot be read. */
        Optional<String> text(Entry entry);
    }

    private record FlaggedCode(String rule, String code) {
        static FlaggedCode of(Entry entry) {
            return new FlaggedCode(entry.rule(), entry.code());
        }
    }

    /** From the likeliest, so that an entry goes to its own finding and the copy is the one reported. */
    private static final List<BiPredicate<Entry, Entry>> LIKENESS = List.of(
            Entry::equals,
            (entry, found) -> entry.path().equals(found.path()) && name(entry).equals(name(found)),
            (entry, found) -> entry.member().equals(found.member()),
            (entry, found) -> entry.path().equals(found.path()),
            (entry, found) -> name(entry).equals(name(found)),
            (entry, found) -> owner(entry).equals(owner(found)),
            (entry, found) -> true);

    private final Baseline baseline;
    private final OldFiles oldFiles;
    private final Map<FlaggedCode, List<Entry>> left = new HashMap<>();
    private final List<Entry> held = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private final Map<String, Optional<String>> oldCode = new HashMap<>();

    public Allowance(Baseline baseline, OldFiles oldFiles) {
        this.baseline = baseline;
        this.oldFiles = oldFiles;
        baseline.entries()
                .forEach(entry -> left.computeIfAbsent(FlaggedCode.of(entry), key -> new ArrayList<>())
                        .add(entry));
    }

    /**
     * Which of the findings get an entry, by index. Give all of a file's findings in one call.
     *
     * @param suppressed findings that need none; they are still in their place, so their entries have not moved
     */
    public BitSet take(List<Entry> findings, List<Entry> suppressed) {
        BitSet excused = new BitSet();
        for (BiPredicate<Entry, Entry> likeness : LIKENESS) {
            for (int i = excused.nextClearBit(0); i < findings.size(); i = excused.nextClearBit(i + 1)) {
                excused.set(i, take(findings.get(i), likeness));
            }
            if (likeness.equals(LIKENESS.get(0))) {
                suppressed.stream().filter(entry -> take(entry, Entry::equals)).forEach(held::add);
            }
        }
        return excused;
    }

    private boolean take(Entry found, BiPredicate<Entry, Entry> likeness) {
        List<Entry> candidates = left.getOrDefault(FlaggedCode.of(found), List.of());
        for (int i = 0; i < candidates.size(); i++) {
            Entry entry = candidates.get(i);
            if (likeness.test(entry, found) && (entry.path().equals(found.path()) || hasLeftItsFile(entry, found))) {
                candidates.remove(i);
                if (!entry.equals(found)) {
                    moves.add(new Move(entry, found));
                }
                return true;
            }
        }
        return false;
    }

    /** A fault that was mended where it stood, or that is still there, must not excuse a new one in another file. */
    private boolean hasLeftItsFile(Entry entry, Entry found) {
        String code = oldCode.computeIfAbsent(
                        entry.path(), path -> oldFiles.text(entry).map(Entry::withoutLayout))
                .orElse(null);
        if (code == null) {
            return false;
        }
        // A constructor or an initialiser, such as Shop.<init>, is written under its class's name.
        String written = name(entry).startsWith("<") ? owner(entry) : name(entry);
        if (Words.occurrences(written, code) == 0) {
            return true;
        }
        // The name stays behind in a caller or an overload. Code in the wrong encoding only seems to be gone.
        return name(entry).equals(name(found))
                && code.indexOf('\uFFFD') < 0
                && Pattern.compile(entry.code(), Pattern.LITERAL)
                                .matcher(code)
                                .results()
                                .count()
                        < entriesStillIn(entry);
    }

    private long entriesStillIn(Entry like) {
        Predicate<Entry> alike = entry ->
                entry.path().equals(like.path()) && FlaggedCode.of(entry).equals(FlaggedCode.of(like));
        return baseline.entries().stream().filter(alike).count()
                - moves.stream()
                        .filter(move -> alike.test(move.from()) && !alike.test(move.to()))
                        .count();
    }

    /** The {@code find} of {@code Products.find}. */
    private static String name(Entry entry) {
        return entry.member().substring(entry.member().lastIndexOf('.') + 1);
    }

    private static String owner(Entry entry) {
        return entry.member().substring(0, Math.max(0, entry.member().lastIndexOf('.')));
    }

    public List<Move> moves() {
        return List.copyOf(moves);
    }

    /** The entries that have excused nothing, sorted. */
    public List<Entry> unused() {
        return new Baseline(Stream.concat(held.stream(), left.values().stream().flatMap(List::stream))
                        .toList())
                .entries();
    }
}
