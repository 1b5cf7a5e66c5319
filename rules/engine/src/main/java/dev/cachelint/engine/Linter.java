package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.analysis.operation.Parsing;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Traces;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs every rule over a codebase, on a thread with a deep stack. An instance serves an editor: from one analysis to the
 * next it keeps the names and traces of each file that does not depend on what was edited.
 */
public final class Linter {
    private final Knowledge knowledge;
    private final Catalogue catalogue;
    private final BooleanSupplier isCancelled;
    private final Traces traces = new Traces();
    private final Map<SourceFile, Boolean> starts = new HashMap<>();
    private @Nullable Program program;

    /** An analysis gives up with a {@link java.util.concurrent.CancellationException} soon after the test holds. */
    public Linter(Knowledge knowledge, BooleanSupplier isCancelled) {
        this.knowledge = knowledge;
        this.catalogue = Catalogue.with(knowledge.wrappers());
        this.isCancelled = isCancelled;
    }

    /** Parses only the files that can matter. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge) {
        return new Linter(knowledge, () -> false).analyse(codebase);
    }

    /** Reads every method of every file. It finds the same as {@link #analyse}, which tests use it to prove. */
    public static Analysis analyseExhaustively(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> new Linter(knowledge, () -> false).run(codebase, true));
    }

    /** From now on an earlier analysis keeps its findings, and its fixes and inventory must not be asked for. */
    public Analysis analyse(Codebase codebase) {
        return DeepStack.call(() -> run(codebase, false));
    }

    private Program programOf(Codebase codebase) {
        if (program == null) {
            program = new Program(codebase, catalogue.types());
        } else {
            Set<SourceFile> stale = program.update(codebase);
            traces.forget(stale);
            starts.keySet().removeAll(stale);
        }
        return program;
    }

    private Analysis run(Codebase codebase, boolean everything) {
        Failures failures = new Failures();
        failures.cancelWhen(isCancelled);
        Program classes = programOf(codebase);
        Facts facts = Facts.of(new Resolver(classes, traces, catalogue), knowledge, failures, everything);
        Findings findings = new Findings(facts);
        List<Rule> rules = Rules.all(facts);
        Predicate<SourceFile> isStart = file -> rules.stream().anyMatch(rule -> rule.startsFrom(file));
        List<SourceFile> files = classes.consulted()
                .add(codebase.files().stream()
                        .filter(file -> facts.operations().concern(file) || starts.computeIfAbsent(file, isStart::test))
                        .toList());
        Parsing.ahead(files);
        for (SourceFile file : files) {
            failures.isolate(file, () -> {
                for (SourceType type : classes.typesIn(file)) {
                    rules.forEach(rule -> rule.check(type, findings));
                    type.fields().forEach(field -> rules.forEach(rule -> rule.check(field, findings)));
                    for (Method method : type.code()) {
                        failures.isolate(method, () -> rules.forEach(rule -> rule.check(method, findings)));
                    }
                }
            });
        }
        // What is worked out later must not stop halfway, since the facts would keep the half.
        failures.cancelWhen(() -> false);
        return new Analysis(
                findings.sorted(),
                failures.all(),
                new Lazy<>(facts, () -> Inventory.of(facts, findings.declaredTtls())),
                new Lazy<>(facts, () -> new InferredRows(facts).all()),
                (before, after) -> {
                    synchronized (facts) {
                        return !classes.consulted().isTouchedBy(before, after, classes.index()) && !isStart.test(after);
                    }
                });
    }
}
