package dev.cachelint.engine;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.Lazy;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs every rule over a codebase, on a thread with a deep stack. An instance serves an editor: each analysis redoes only
 * what depends on the edits since the one before.
 */
public final class Linter {
    private final Knowledge knowledge;
    private final BooleanSupplier isCancelled;
    private @Nullable Checker checker;
    /** What the checker's answers are about. Nothing after a run that was cancelled. */
    private @Nullable Run latest;

    private record Run(Codebase codebase, Analysis analysis) {}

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

    /** An earlier analysis stays valid, as when fixes are tried out on a copy of its text. */
    public Analysis analyse(Codebase codebase) {
        Analysis made = DeepStack.call(() -> run(codebase, isCancelled));
        return new Analysis(
                made.findings().stream()
                        .map(finding -> finding.withFixes(
                                later(codebase, now -> twinOf(finding, now).flatMap(Finding::fix)),
                                later(codebase, now -> twinOf(finding, now).flatMap(Finding::fixWithRuntime))))
                        .toList(),
                made.failures(),
                inScope -> later(codebase, now -> now.inventory(inScope)).get(),
                later(codebase, Analysis::wrappers));
    }

    private synchronized Analysis run(Codebase codebase, BooleanSupplier isOvertaken) {
        latest = null;
        if (checker != null && checker.isWhole()) {
            checker.update(codebase);
        } else {
            checker = new Checker(codebase, knowledge, Revisions.kept(), false);
        }
        Analysis analysis = checker.run(isOvertaken);
        latest = new Run(codebase, analysis);
        return analysis;
    }

    /** The checker holds one state of the project, so it goes back to this one if it has moved on. */
    @SuppressWarnings("ReferenceEquality") // Each analysis is given a codebase of its own.
    private <T> Supplier<T> later(Codebase codebase, Function<Analysis, T> work) {
        return new Lazy<>(
                this,
                () -> work.apply(
                        latest != null && latest.codebase == codebase ? latest.analysis : run(codebase, () -> false)));
    }

    private static Optional<Finding> twinOf(Finding finding, Analysis analysis) {
        return analysis.findings().stream()
                .filter(other ->
                        other.rule() == finding.rule() && other.location().equals(finding.location()))
                .findFirst();
    }
}
