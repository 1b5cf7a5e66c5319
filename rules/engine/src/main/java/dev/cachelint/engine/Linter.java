package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.family.Purposes;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Isolation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.random.RandomSeeds;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.DeepStack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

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
        Isolation isolation = new Isolation();
        Facts facts = learn(codebase, knowledge, isolation, everything);
        Findings findings = new Findings(facts);
        List<Rule> rules = Rules.all(facts);
        InferredRows inferred = new InferredRows(facts);
        List<TtlEntry> inventory = new ArrayList<>();
        Set<String> wrappers = new TreeSet<>();
        for (SourceType type : facts.operations().types()) {
            for (Field field : type.fields()) {
                isolation.run(type.file(), () -> rules.forEach(rule -> rule.check(field, findings)));
            }
            for (Method method : type.code()) {
                isolation.run(type.file(), () -> {
                    rules.forEach(rule -> rule.check(method, findings));
                    facts.operations()
                            .in(method)
                            .forEach(site -> inventory.addAll(Inventory.of(site, facts.purposes())));
                    inferred.of(method).forEach(row -> wrappers.add(row.toString()));
                });
            }
        }
        return new Analysis(
                findings.sorted(),
                inventory.stream()
                        .distinct()
                        .sorted(Comparator.comparing(TtlEntry::location, Location.ORDER))
                        .toList(),
                List.copyOf(wrappers),
                isolation.failures().entrySet().stream()
                        .map(failure -> new Analysis.Failure(failure.getKey(), failure.getValue()))
                        .toList());
    }

    private static Facts learn(Codebase codebase, Knowledge knowledge, Isolation isolation, boolean everything) {
        Catalogue catalogue = Catalogue.with(knowledge.wrappers());
        Resolver resolver = new Resolver(new Program(codebase, catalogue.types()), catalogue);
        Amounts amounts = new Amounts(resolver);
        Keys keys = new Keys(resolver, amounts);
        Operations operations = Operations.find(resolver, amounts, keys, isolation, everything);
        Purposes purposes = new Purposes(resolver, keys, operations, new Lexicon(knowledge.deadlineWords()));
        Locks locks = new Locks(resolver, operations);
        return new Facts(
                resolver,
                amounts,
                keys,
                operations,
                purposes,
                locks,
                new Retries(resolver, amounts, operations, locks),
                new RandomSeeds(resolver, amounts));
    }
}
