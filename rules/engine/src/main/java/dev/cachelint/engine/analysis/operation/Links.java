package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Worklist} learns of an operation from the others. Each run of it starts anew, also for an operation
 * that an edit has left alone.
 */
final class Links {
    /**
     * The way outwards.
     *
     * @param outer the same command in each caller
     * @param twin travels in its stead, where callers would learn nothing more from this one
     */
    record Callers(List<Operation> outer, @Nullable Operation twin, boolean travels) {}

    /**
     * What the operations before it mean for it.
     *
     * @param doubtful whether the call may run any of several overloads, which do not agree
     */
    record Context(@Nullable Operation write, boolean inTransaction, boolean doubtful) {}

    /** Two inputs, since a wrapper's callers change with every edit of one, and few answers read them. */
    record Memos(
            Memo<Operation, Callers> callers,
            Memo<Operation, Context> contexts,
            Memo<Operation, List<Operation>> outermost) {
        Memos(Revisions revisions) {
            this(
                    revisions.input(operation -> operation.draftLinks().callers),
                    revisions.input(operation -> operation.draftLinks().context),
                    revisions.compared(Operation::findOutermost));
        }
    }

    private Callers callers = new Callers(new ArrayList<>(0), null, false);
    private Context context = new Context(null, false, false);
    private boolean isSettled;

    Callers callersOf(Operation owner, Memos memos) {
        return isSettled ? memos.callers.of(owner) : callers;
    }

    Context contextOf(Operation owner, Memos memos) {
        return isSettled ? memos.contexts.of(owner) : context;
    }

    void calledAs(Operation caller) {
        callers.outer.add(caller);
    }

    void setsOut(@Nullable Operation twin) {
        callers = new Callers(callers.outer, twin, true);
    }

    void follows(@Nullable Operation write) {
        context = new Context(write, context.inTransaction, context.doubtful);
    }

    void runsInTransaction() {
        context = new Context(context.write, true, context.doubtful);
    }

    void doubt() {
        context = new Context(context.write, context.inTransaction, true);
    }

    /** Until now only the worklist has read them, and its own drafts are no input to it. */
    void settle() {
        isSettled = true;
    }
}
