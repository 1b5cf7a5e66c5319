package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number that is read from a key, changed and written back. */
public record NonAtomicCounter(Facts facts) implements Rule {
    private static final Set<Meaning> CONVERSIONS =
            Set.of(Meaning.SAME, Meaning.OR_ELSE, Meaning.OR_THROW, Meaning.MAX, Meaning.MIN, Meaning.MAP_ONE);

    @Override
    public void check(Method method, Findings findings) {
        for (Operation write : facts.operations().in(method)) {
            Operation read = changedRead(write);
            if (read != null
                    && write.path().stream().skip(1).allMatch(step -> changedRead(step) == null)
                    && !new MutualExclusion(facts).covers(read.place())) {
                findings.report(
                        RuleId.NON_ATOMIC_COUNTER,
                        write.place(),
                        "The number under " + Phrases.key(write)
                                + " is read, changed and written back. Requests that run at once read the same number, and all their changes but one are lost.",
                        remedy(write),
                        Findings.and(read.place(), "it is read here", Findings.wrapperPath(write)));
            }
        }
    }

    private static String remedy(Operation write) {
        if (write.effect() == Effect.INCREMENT) {
            return "Let Redis add: addAndGet(delta). Decide on the number that it returns.";
        }
        if (write.effect() == Effect.WRITE) {
            return "Let Redis add: HINCRBY, or ExpiringWrites.incrementInHash(key, field, delta, window). Decide on the number that it returns.";
        }
        return (write.expires()
                        ? "Let Redis add and set the TTL in one step: ExpiringWrites.increment(key, window), which counts the window from the first write."
                        : "Let Redis add: INCRBY or DECRBY.")
                + " Decide on the number that it returns.";
    }

    /** The read whose number the write stores, changed. */
    private @Nullable Operation changedRead(Operation write) {
        // An atomic number is a counter even where it is only set; its other changes store no value.
        if (write.effect() != Effect.SET && write.effect() != Effect.WRITE && write.effect() != Effect.INCREMENT) {
            return null;
        }
        // A call of an interface is one read for each implementation.
        Set<Place> tried = new HashSet<>();
        return facts.operations().onSameKey(write).stream()
                .filter(read -> read.effect() == Effect.GET
                        && read.place().order() < write.place().order()
                        && (write.effect() != Effect.WRITE || readsSameField(read, write))
                        && tried.add(read.place())
                        && forms(write.stored()).stream()
                                .anyMatch(form -> isStepFrom(form, read, Values.identitySet())))
                .findFirst()
                .orElse(null);
    }

    private boolean readsSameField(Operation read, Operation write) {
        return clientArguments(write).containsAll(clientArguments(read));
    }

    private List<List<Object>> clientArguments(Operation operation) {
        return Values.parts(operation.origin().call()).stream()
                .skip(1)
                .filter(given -> !(given instanceof Value.ClassObject))
                .map(given -> facts.keys()
                        .of(operation.seenFromHere(given, operation.origin()))
                        .identity())
                .toList();
    }

    /** Whether it is a sum or difference of numbers, of which one is what was read. */
    private boolean isStepFrom(Value value, Operation read, Set<Value> seen) {
        // A total that a loop adds to is one of its own terms.
        List<Value> terms = seen.add(value) ? termsOf(value) : List.of();
        return terms.stream()
                        .anyMatch(term ->
                                facts.resolver().kindOf(term) == Role.Kind.NUMBER || value instanceof Value.Call)
                && terms.stream()
                        .noneMatch(term -> facts.resolver().typeOf(term).is(TypeGroup.TEXT))
                && terms.stream()
                        .flatMap(term -> forms(term).stream())
                        .anyMatch(form ->
                                (form instanceof Value.Call call && call.place().equals(read.place()))
                                        || isStepFrom(form, read, seen));
    }

    private List<Value> termsOf(Value value) {
        if (value instanceof Value.Arithmetic sum) {
            return sum.operator() == Operator.PLUS || sum.operator() == Operator.MINUS ? Values.parts(sum) : List.of();
        }
        LibraryCall call = facts.resolver().library(value);
        return (call.meaning() == Meaning.PLUS || call.meaning() == Meaning.MINUS)
                        && facts.resolver().kindOf(value) != Role.Kind.INSTANT
                ? call.operands()
                : List.of();
    }

    /** The value and all that it is another form of: {@code n} for {@code String.valueOf(n)} or {@code ok ? n : 0}. */
    private List<Value> forms(Value value) {
        List<Value> forms = new ArrayList<>(List.of(value));
        Set<Value> seen = Values.identitySet();
        // Helpers that call each other reach one call in many ways.
        Set<List<Object>> followed = new HashSet<>();
        return facts.resolver().limits().step(() -> {
            for (int i = 0; i < forms.size(); i++) {
                Value form = forms.get(i);
                if (!(form instanceof Value.Call call)
                        || followed.add(List.of(call.place(), facts.resolver().fingerprint(call)))) {
                    convertedFrom(form).stream().filter(seen::add).forEach(forms::add);
                }
            }
            return forms;
        });
    }

    private List<Value> convertedFrom(Value value) {
        if (value instanceof Value.Arithmetic sum) {
            boolean toText = sum.operator() == Operator.PLUS
                    && Values.parts(sum).stream()
                            .anyMatch(part -> facts.resolver().core(part) instanceof Value.Constant text
                                    && "".equals(text.value()));
            return toText ? Values.parts(sum) : List.of();
        }
        if (value instanceof Value.Call call) {
            return convertedBy(call);
        }
        if (value instanceof Value.Handed handed) {
            return handed.call() != null
                            && CONVERSIONS.contains(
                                    facts.resolver().library(handed.call()).meaning())
                    ? List.of(handed.call().receiver())
                    : List.of();
        }
        if (value instanceof Value.Creation made) {
            return facts.resolver().means(made, Meaning.SAME) ? made.arguments() : List.of();
        }
        return value instanceof Value.Member || value instanceof Value.Items || value instanceof Value.Element
                ? List.of()
                : Values.parts(value);
    }

    private List<Value> convertedBy(Value.Call call) {
        if (CONVERSIONS.contains(facts.resolver().library(call).meaning())
                || Term.NUMBER_CONVERTING.starts(call.name())) {
            return Values.parts(call);
        }
        if (call.access() == Value.Access.IMPLICIT
                && facts.operations().at(call.place()).isEmpty()) {
            return Stream.ofNullable(facts.resolver().expand(call)).toList();
        }
        // Numbers.getInt(text, 0) converts its argument; json.getInt("count") reads a field.
        return Term.NUMBER_CONVERTING.ends(call.name()) ? call.arguments() : List.of();
    }
}
