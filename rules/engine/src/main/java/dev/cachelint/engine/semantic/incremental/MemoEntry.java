package dev.cachelint.engine.semantic.incremental;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One answer of a {@link Memo}. Its value never changes: an answer that no longer holds is replaced. */
final class MemoEntry<K, V> implements Basis {
    private final Memo<K, V> memo;
    private final K key;
    private @Nullable V meanwhile;
    private @Nullable V value;
    private List<Basis> bases = List.of();
    private int checkedIn;
    private boolean isOpen;
    private int lastReader;

    MemoEntry(Memo<K, V> memo, K key) {
        this.memo = memo;
        this.key = key;

        this.checkedIn = memo.revisions.number();
    }

    /** If the work throws, the answer is left with no value and does not hold. */
    void workOut() {
        isOpen = true;
        try {
            value = run();
        } finally {
            isOpen = false;
            meanwhile = null;
        }
    }

    private V run() {
        Revisions revisions = memo.revisions;
        if (!revisions.areKept()) {
            return memo.work.apply(key);
        }
        Revisions.Reader reader = revisions.enter();
        try {
            return memo.work.apply(key);
        } finally {
            bases = revisions.leave(reader);
        }
    }

    /** Whether it is being worked out or checked, so that whoever asks for it now is part of a cycle. */
    boolean isOpen() {
        return isOpen;
    }

    /** What it gives inside its own cycle. It is remembered, or shared parts of the cycle would double the work at each step. */
    V inCycle() {
        V found = meanwhile != null ? meanwhile : memo.inCycle != null ? memo.inCycle : memo.work.apply(key);
        meanwhile = found;
        return found;
    }

    void promise(V unfinished) {
        meanwhile = unfinished;
    }

    V value() {
        return Objects.requireNonNull(value);
    }

    /** False if this reader has just asked already. */
    boolean isNewTo(int reader) {
        boolean isNew = lastReader != reader;
        lastReader = reader;
        return isNew;
    }

    @Override
    public boolean holds() {
        V known = value;
        if (known != null && checkedIn != memo.revisions.number()) {
            checkedIn = memo.revisions.number();
            value = null;
            isOpen = true;
            try {
                value = isStill(known) ? known : null;
            } finally {
                isOpen = false;
                meanwhile = null;
            }
        }
        return value != null;
    }

    /** In the order in which they were read, so that nothing is asked which the work would no longer ask. */
    private boolean isStill(V known) {
        boolean same = memo.kind != Memo.Kind.INPUT;
        for (int i = 0; same && i < bases.size(); i++) {
            same = bases.get(i).holds();
        }
        return same || (memo.kind != Memo.Kind.DERIVED && known.equals(run()));
    }

    /** Takes it out of its memo unless the present revision has used it. */
    boolean dropIfUnused() {
        if (value != null && checkedIn == memo.revisions.number()) {
            return false;
        }
        value = null;
        memo.answers.remove(key, this);
        return true;
    }
}
