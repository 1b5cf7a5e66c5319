package dev.cachelint.engine.semantic.incremental;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes every cache of the analysis. In an editor, each edit starts a revision, and each answer records the answers and
 * inputs that it read. It is kept for as long as they hold. The work of a memo must therefore depend on nothing but its
 * key and on what memos tell it.
 */
public final class Revisions {
    /** For a single analysis, which records nothing. */
    public static final Revisions NONE = new Revisions(false);

    /** The work on one answer. */
    record Reader(int id, List<Basis> bases, @Nullable Reader outer) {}

    private final boolean areKept;
    private final List<MemoEntry<?, ?>> answers = new ArrayList<>();
    private @Nullable Reader reader;
    private int readers;
    private int number;

    private Revisions(boolean areKept) {
        this.areKept = areKept;
    }

    public static Revisions kept() {
        return new Revisions(true);
    }

    /** A key that leads back to itself is worked out again, so another memo must end the cycle. */
    public <K, V> Memo<K, V> memo(Function<K, V> work) {
        return memo(work, null);
    }

    /** A key that leads back to itself gets the answer for a cycle. */
    public <K, V> Memo<K, V> memo(Function<K, V> work, @Nullable V inCycle) {
        return new Memo<>(this, Memo.Kind.DERIVED, new HashMap<>(), work, inCycle);
    }

    /** For keys that cannot be hashed or compared. */
    public <K, V> Memo<K, V> byIdentity(Function<K, V> work, @Nullable V inCycle) {
        return new Memo<>(this, Memo.Kind.DERIVED, new IdentityHashMap<>(), work, inCycle);
    }

    /** Where an edit mostly leaves the answer equal, and then should not disturb those that read it. */
    public <K, V> Memo<K, V> compared(Function<K, V> work) {
        return new Memo<>(this, Memo.Kind.COMPARED, new HashMap<>(), work, null);
    }

    /** A cheap look-up in state that changes between revisions. Each of them repeats it, and compares the result. */
    public <K, V> Memo<K, V> input(Function<K, V> lookUp) {
        return new Memo<>(this, Memo.Kind.INPUT, new HashMap<>(), lookUp, null);
    }

    /** An {@link #input} that is too rare to need a memo. */
    public <V> V read(Supplier<V> lookUp) {
        return isRecording() ? this.<Boolean, V>input(any -> lookUp.get()).of(true) : lookUp.get();
    }

    /** A {@link #memo} with no key. */
    public <V> Supplier<V> once(Supplier<V> work) {
        Memo<Boolean, V> single = memo(any -> work.get());
        return () -> single.of(true);
    }

    /** A question with no memo of its own. The asker depends on its result, and not on all that it reads. */
    public <V> V watch(Supplier<V> question) {
        return isRecording() ? this.<Boolean, V>compared(any -> question.get()).of(true) : question.get();
    }

    /** The answer that is being worked out rests on something that no memo knows, and serves this revision alone. */
    public void noteUntracked() {
        note(() -> false);
    }

    /** Call it when inputs have changed. */
    public void advance() {
        number++;
    }

    /** Call it after a whole analysis, or the answers about every earlier text would pile up. */
    public void dropUnused() {
        answers.removeIf(MemoEntry::dropIfUnused);
    }

    int number() {
        return number;
    }

    public boolean areKept() {
        return areKept;
    }

    boolean isRecording() {
        return reader != null;
    }

    void add(MemoEntry<?, ?> answer) {
        if (areKept) {
            answers.add(answer);
        }
    }

    void note(Basis basis) {
        if (reader != null && (!(basis instanceof MemoEntry<?, ?> answer) || answer.isNewTo(reader.id))) {
            reader.bases.add(basis);
        }
    }

    Reader enter() {
        reader = new Reader(++readers, new ArrayList<>(), reader);
        return reader;
    }

    List<Basis> leave(Reader done) {
        reader = done.outer;
        return List.copyOf(done.bases);
    }
}
