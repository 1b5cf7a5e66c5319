package dev.cachelint.engine;

import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs every rule over a codebase, on a thread with a deep stack. An instance serves an editor: each analysis redoes only
 * what depends on the edits since the one before.
 */
public final class Linter {
    private final Knowledge knowledge;
    private final BooleanSupplier isCancelled;
    private @Nullable Checker checker;

    /** An analysis gives up with a {@link java.util.concurrent.CancellationException} soon after the test holds. */
    public Linter(Knowledge knowledge, BooleanSupplier isCancelled) {
        this.knowledge = knowledge;
        this.isCancelled = isCancelled;
    }

    /** Parses only the files that can matter. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> new Checker(codebase, knowledge, Revisions.NONE, false).run(() -> false));
    }

    /** Reads every method of every file. It finds the same as {@link #analyse}, which tests use it to prove. */
    public static Analysis analyseExhaustively(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> new Checker(codebase, knowledge, Revisions.NONE, true).run(() -> false));
    }

    /** From now on an earlier analysis keeps its findings, and its fixes and inventory must not be asked for. */
    public Analysis analyse(Codebase codebase) {
        return DeepStack.call(() -> {
            if (checker != null && checker.isWhole()) {
                return checker.rerun(codebase, isCancelled);
            }
            checker = new Checker(codebase, knowledge, Revisions.kept(), false);
            return checker.run(isCancelled);
        });
    }
}
