package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.analysis.operation.Parsing;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.Consulted;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Runs every rule over a codebase, on a thread with a deep stack. Keeps nothing between runs. */
public final class Linter {
    private Linter() {}

    /** Parses only the files that can matter. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge) {
        return analyse(codebase, knowledge, () -> false);
    }

    /** Gives up with a {@link java.util.concurrent.CancellationException} soon after the test holds. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge, BooleanSupplier isCancelled) {
        return DeepStack.call(() -> run(codebase, knowledge, isCancelled, false));
    }

    /** Reads every method of every file. It finds the same as {@link #analyse}, which tests use it to prove. */
    public static Analysis analyseExhaustively(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> run(codebase, knowledge, () -> false, true));
    }

    private static Analysis run(
            Codebase codebase, Knowledge knowledge, BooleanSupplier isCancelled, boolean everything) {
        Failures failures = new Failures();
        failures.cancelWhen(isCancelled);
        Facts facts = Facts.of(codebase, knowledge, failures, everything);
        Findings findings = new Findings(facts);
        List<Rule> rules = Rules.all(facts);
        Predicate<SourceFile> isStart = file -> rules.stream().anyMatch(rule -> rule.startsFrom(file));
        Consulted consulted = facts.resolver().program().consulted();
        List<SourceFile> files = consulted.add(codebase.files().stream()
                .filter(file -> facts.operations().concern(file) || isStart.test(file))
                .toList());
        Parsing.ahead(files);
        for (SourceFile file : files) {
            facts.failures().isolate(file, () -> {
                for (SourceType type : facts.resolver().program().typesIn(file)) {
                    rules.forEach(rule -> rule.check(type, findings));
                    type.fields().forEach(field -> rules.forEach(rule -> rule.check(field, findings)));
                    type.code()
                            .forEach(method -> facts.failures()
                                    .isolate(method, () -> rules.forEach(rule -> rule.check(method, findings))));
                }
            });
        }
        // What is worked out later must not stop halfway, since the facts would keep the half.
        failures.cancelWhen(() -> false);
        return new Analysis(
                findings.sorted(),
                facts.failures().all(),
                new Lazy<>(facts, () -> Inventory.of(facts, findings.declaredTtls())),
                new Lazy<>(facts, () -> new InferredRows(facts).all()),
                (before, after) -> {
                    synchronized (facts) {
                        return !consulted.isTouchedBy(before, after) && !isStart.test(after);
                    }
                });
    }
}
