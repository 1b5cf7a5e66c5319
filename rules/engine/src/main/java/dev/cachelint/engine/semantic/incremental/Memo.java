package dev.cachelint.engine.semantic.incremental;

import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers one kind of question once for each key. Made by {@link Revisions}. */
public final class Memo<K, V> {
    enum Kind {
        DERIVED,
        COMPARED,
        INPUT
    }

    final Revisions revisions;
    final Kind kind;
    final Map<K, MemoEntry<K, V>> answers;
    final Function<K, V> work;
    final @Nullable V inCycle;

    Memo(Revisions revisions, Kind kind, Map<K, MemoEntry<K, V>> answers, Function<K, V> work, @Nullable V inCycle) {
        this.revisions = revisions;
        this.kind = kind;
        this.answers = answers;
        this.work = work;
        this.inCycle = inCycle;
    }

    public V of(K key) {
        if (kind == Kind.INPUT && !revisions.isRecording()) {
            return work.apply(key);
        }
        MemoEntry<K, V> known = answers.get(key);
        if (known != null && known.isOpen()) {
            // What is worked out from here holds only for someone who enters the cycle at the same point.
            revisions.note(known::isOpen);
            return known.inCycle();
        }
        if (known == null || !known.holds()) {
            known = new MemoEntry<>(this, key);
            answers.put(key, known);
            revisions.add(known);
            known.workOut();
        }
        revisions.note(known);
        return known.value();
    }

    /** For the work on a key that makes a cyclic value: this is what the key gives until the work is done. */
    public void promise(K key, V unfinished) {
        Objects.requireNonNull(answers.get(key)).promise(unfinished);
    }
}
