package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Parsing;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;

/** Runs every rule over a codebase, on a thread with a deep stack. Keeps nothing between runs. */
public final class Linter {
    private Linter() {}

    /** Parses only the files that can matter. */
    public static Analysis analyse(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> run(codebase, knowledge, false));
    }

    /** Reads every method of every file. It finds the same as {@link #analyse}, which tests use it to prove. */
    public static Analysis analyseExhaustively(Codebase codebase, Knowledge knowledge) {
        return DeepStack.call(() -> run(codebase, knowledge, true));
    }

    private static Analysis run(Codebase codebase, Knowledge knowledge, boolean everything) {
        Facts facts = Facts.of(codebase, knowledge, everything);
        Findings findings = new Findings(facts);
        List<Rule> rules = Rules.all(facts);
        List<SourceFile> files = codebase.files().stream()
                .filter(file ->
                        facts.operations().concern(file) || rules.stream().anyMatch(rule -> rule.startsFrom(file)))
                .toList();
        Parsing.ahead(files);
        for (SourceFile file : files) {
            facts.failures().isolate(file, () -> {
                for (SourceType type : facts.resolver().program().typesIn(file)) {
                    type.fields().forEach(field -> rules.forEach(rule -> rule.check(field, findings)));
                    type.code()
                            .forEach(method -> facts.failures()
                                    .isolate(method, () -> rules.forEach(rule -> rule.check(method, findings))));
                }
            });
        }
        return new Analysis(
                findings.sorted(),
                facts.failures().all(),
                new Lazy<>(facts, () -> Inventory.of(facts)),
                new Lazy<>(facts, () -> new InferredRows(facts).all()));
    }
}
