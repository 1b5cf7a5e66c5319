package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.analysis.operation.Parsing;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Lazy;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Checks the files that can have a finding. With kept revisions, it checks again only those that an edit reaches. */
final class Checker {
    private final Program program;
    private final Facts facts;
    private final Failures failures = new Failures();
    private final List<Rule> rules;
    private final FixContext context;
    private final Memo<SourceFile, Boolean> starts;
    private final Memo<SourceFile, Findings> checks;

    Checker(Codebase codebase, Knowledge knowledge, Revisions revisions, boolean everything) {
        Catalogue catalogue = Catalogue.with(knowledge.wrappers());
        program = new Program(codebase, catalogue.types(), revisions);
        facts = Facts.of(new Resolver(program, catalogue), knowledge, failures, everything);
        rules = Rules.all(facts);
        context = new FixContext(facts);
        starts = revisions.memo(file -> rules.stream().anyMatch(rule -> rule.startsFrom(file)));
        checks = revisions.memo(this::check);
    }

    /** A failure leaves answers that lack a part, and what they lack is not on record. */
    boolean isWhole() {
        return failures.all().isEmpty() && !program.hasWithdrawnFile();
    }

    /** Takes a later state of the same project. What the last run left to be worked out must no longer be asked for. */
    void update(Codebase later) {
        program.update(later);
    }

    Analysis run(BooleanSupplier isCancelled) {
        failures.cancelWhen(isCancelled);
        facts.operations().find();
        List<SourceFile> files = program.files().stream()
                .filter(file -> facts.operations().concern(file) || starts.of(file))
                .toList();
        Parsing.ahead(files);
        List<Findings> found = files.stream().map(checks::of).toList();
        // What is worked out later has someone waiting for it.
        failures.cancelWhen(() -> false);
        program.dropUnused();
        List<TtlEntry> declared =
                found.stream().flatMap(each -> each.declaredTtls().stream()).toList();
        return new Analysis(
                Findings.merge(found),
                failures.all(),
                inScope -> new Lazy<>(facts, () -> Inventory.of(facts, declared, inScope)).get(),
                new Lazy<>(facts, () -> new InferredRows(facts).all()));
    }

    private Findings check(SourceFile file) {
        Findings findings = new Findings(context);
        failures.isolate(file, () -> {
            for (SourceType type : program.typesIn(file)) {
                rules.forEach(rule -> rule.check(type, findings));
                type.fields().forEach(field -> rules.forEach(rule -> rule.check(field, findings)));
                for (Method method : type.code()) {
                    failures.isolate(method, () -> rules.forEach(rule -> rule.check(method, findings)));
                }
            }
        });
        return findings;
    }
}
