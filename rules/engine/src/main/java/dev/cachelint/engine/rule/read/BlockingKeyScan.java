package dev.cachelint.engine.rule.read;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Modifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A command that walks all the keys of a server in one step. */
public record BlockingKeyScan(Facts facts) implements Rule {
    private static final double WHOLE_KEYSPACE = 1_000_000;
    private static final String STALLS = " Redis answers no other client until it is done.";

    @Override
    public void check(Method method, Findings findings) {
        for (Operation call : facts.operations().in(method)) {
            if (call.inner() != null) {
                continue;
            }
            if (call.effect() == Effect.KEYS && isReached(call)) {
                reportKeys(call.place(), new Client(facts, call).dialect(), findings);
            } else if (call.effect() == Effect.SCAN) {
                hugeCounts(call.command().value(), method, new HashSet<>()).stream()
                        .filter(count -> isReached(call))
                        .forEach(count -> reportScan(count, call, findings));
            }
        }
        if (facts.operations().concern(method.file())
                && Term.KEY_LISTING.words().stream().anyMatch(method::mentions)) {
            facts.resolver().trace(method).calls().stream()
                    .flatMap(call -> call.arguments().stream())
                    .forEach(argument -> checkReference(argument, method, findings));
        }
    }

    /** A reference such as {@code redis::keys} is no operation. */
    private void checkReference(Value argument, Method method, Findings findings) {
        if (argument instanceof Value.Closure closure
                && closure.results().size() == 1
                && closure.results().get(0) instanceof Value.Call reference
                && reference.place().expr() instanceof Expr.MethodRef) {
            Row row = facts.resolver().clients().row(reference);
            if (row != null
                    && row.effect() == Effect.KEYS
                    && (!isWrapper(method) || isCalled(method, new HashSet<>()))) {
                reportKeys(reference.place(), Dialect.of(row, List.of()), findings);
            }
        }
    }

    private static void reportKeys(Place place, Dialect dialect, Findings findings) {
        findings.report(
                RuleId.BLOCKING_KEY_SCAN,
                place,
                "KEYS looks at every key of the server, however few match." + STALLS,
                dialect.text("scan").orElseThrow() + " Where that runs often, keep the names in a set instead.",
                List.of());
    }

    private static void reportScan(Place count, Operation scan, Findings findings) {
        findings.report(
                RuleId.BLOCKING_KEY_SCAN,
                count,
                "With a count of a million or more, one SCAN looks at as many keys as KEYS does." + STALLS,
                "Use a count of about 1000. It is the size of one step, and the cursor goes on to the end.",
                Findings.and(scan.place(), "the scan is sent here", List.of()));
    }

    /** Each call like that in {@code scanOptions().count(Long.MAX_VALUE)}. Callers may pass the options or the count. */
    private List<Place> hugeCounts(Value options, Method method, Set<Method> asked) {
        Resolver resolver = facts.resolver();
        List<Place> found = new ArrayList<>();
        boolean open = false;
        for (Value part : builderSteps(options)) {
            open |= part instanceof Value.Parameter;
            if (part instanceof Value.Call call
                    && Term.SCAN_STEP.has(call.name())
                    && call.arguments().size() == 1) {
                open |= Values.bare(call.argument(0)) instanceof Value.Parameter;
                if (resolver.means(resolver.core(call.argument(0)), Meaning.LARGEST)
                        || facts.amounts().of(call.argument(0)).range().min() >= WHOLE_KEYSPACE) {
                    found.add(call.place());
                }
            }
        }
        for (Value.Call caller :
                open && asked.add(method) ? facts.operations().callsOf(method) : List.<Value.Call>of()) {
            found.addAll(hugeCounts(
                    new Binding(method, caller).apply(options), caller.place().method(), asked));
        }
        return found;
    }

    /** The options, and back along their chain through variables, constants and helpers. */
    private List<Value> builderSteps(Value options) {
        List<Value> steps = new ArrayList<>();
        Set<Value> seen = Values.identitySet();
        for (Value at = options; at != null && seen.add(at); ) {
            steps.add(at);
            Value behind = at instanceof Value.Changed changed
                    ? changed.latest()
                    : facts.resolver().expand(at);
            at = behind == null && at instanceof Value.Call call ? call.receiver() : behind;
        }
        return steps;
    }

    /** General wrappers offer {@code keys(pattern)} whether or not the project ever calls it. */
    private boolean isReached(Operation call) {
        Key pattern = facts.keys().of(call.command().value());
        return (call.effect() == Effect.KEYS && pattern.hasBusinessWord())
                || (!pattern.isOpen() && !isWrapper(call.method()))
                || isCalled(call.method(), new HashSet<>());
    }

    private static boolean isWrapper(Method method) {
        return Catalogue.isNamedLikeWrapper(method.owner().simpleName());
    }

    /** By a framework, or by code that is more than another method of a wrapper. */
    private boolean isCalled(Method method, Set<Method> asked) {
        Modifiers modifiers = method.declaration().modifiers();
        boolean callback = TypeGroup.OVERRIDE.isOn(modifiers)
                && method.owner().lineage().stream()
                        .skip(1)
                        .noneMatch(type -> type instanceof SourceType source
                                && !source.methods(method.name()).isEmpty());
        return callback
                || !method.isCallable()
                || method.name().equals("main")
                || modifiers.annotations().stream().anyMatch(each -> !TypeGroup.PLAIN_MARKER.has(each.simpleName()))
                || (asked.add(method)
                        && facts.operations().callsOf(method).stream()
                                .map(call -> call.place().method())
                                .anyMatch(caller -> !isWrapper(caller) || isCalled(caller, asked)));
    }
}
