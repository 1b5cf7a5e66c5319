package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the rest of the project does with a kind of key. An expiry sends traffic to the database only if some reader
 * loads on a miss; where every reader does without, Redis holds the only copy and the TTL is a deadline.
 */
final class Readers {

    /** From the most telling to the least. */
    enum Habit {
        /** Someone counts in it, claims it, stores a fresh code in it or checks input against it. */
        STATE,
        LOADS_ON_MISS,
        DOES_WITHOUT,
        UNSEEN
    }

    private final Resolver resolver;
    private final Operations operations;
    private final Loads loads;
    private final Lexicon lexicon;
    private final MissTests absence;
    private final Map<String, Habit> known = new HashMap<>();

    Readers(Resolver resolver, Operations operations, Loads loads, Lexicon lexicon) {
        this.resolver = resolver;
        this.operations = operations;
        this.loads = loads;
        this.lexicon = lexicon;
        this.absence = new MissTests(resolver);
    }

    Habit of(Key key) {
        return known.computeIfAbsent(
                key.family(),
                absent -> operations.onKeysLike(key).stream()
                        .map(this::habit)
                        .min(Comparator.naturalOrder())
                        .orElse(Habit.UNSEEN));
    }

    private Habit habit(Operation operation) {
        Effect effect = operation.effect();
        if (effect == Effect.INCREMENT || effect == Effect.SET_IF_ABSENT || loads.isGenerated(operation.stored())) {
            return Habit.STATE;
        }
        if (!effect.reads()) {
            return Habit.UNSEEN;
        }
        Method method = operation.method();
        Trace trace = resolver.trace(method);
        if (fallsBack(operation, trace)) {
            return Habit.LOADS_ON_MISS;
        }
        boolean checked = Stream.concat(
                        Stream.of(trace.result()),
                        resolver.testsOf(operation.place()).stream().map(Trace.Test::condition))
                .anyMatch(value -> comparesWithInput(value, operation.place()));
        if (checked || lexicon.says(Lexicon.Weight.STRONG, List.of(method.name()))) {
            return Habit.STATE;
        }
        boolean endpoint = TypeGroup.ENDPOINT.isOn(method.declaration().modifiers());
        boolean handsOn = Values.uses(trace.result(), operation.place()) && !endpoint && operation.travels();
        // What it writes on a miss came from somewhere, though not from anything that looks like a load.
        boolean refills = operations.onSameKey(operation).stream()
                .anyMatch(write -> write.effect().writes()
                        && write.key().family().equals(operation.key().family())
                        && runsOnMiss(write.place(), operation));
        return handsOn || refills ? Habit.UNSEEN : Habit.DOES_WITHOUT;
    }

    /** Whether a load stands in for the entry: it runs on a miss, and what it gives is stored or returned. */
    private boolean fallsBack(Operation read, Trace trace) {
        List<Value> outcomes = new ArrayList<>(List.of(trace.result()));
        List<String> holders = resolver.dependentsIn(read.method()).storesOf(read.place()).stream()
                .map(Trace.Store::name)
                .toList();
        trace.stores().stream()
                .filter(store -> holders.contains(store.name()))
                .forEach(store -> outcomes.add(store.value()));
        operations.onSameKey(read).stream()
                .filter(other -> other.effect().writes()
                        && other.key().family().equals(read.key().family()))
                .forEach(write -> outcomes.add(write.stored()));
        for (Value outcome : outcomes) {
            for (Value.Call load : loads.in(outcome)) {
                if (choosesOnMiss(load, read)) {
                    return true;
                }
                if (load.place().method().equals(read.method())
                        && load.place().order() > read.place().order()
                        && !Values.uses(load, read.place())
                        && runsOnMiss(load.place(), read)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A helper that is handed the entry, and loads if there is none. */
    private boolean choosesOnMiss(Value.Call helper, Operation read) {
        return helper.access() == Value.Access.IMPLICIT
                && Values.uses(helper, read.place())
                && resolver.core(helper) instanceof Value.Choice choice
                && Values.uses(choice.condition(), read.place())
                && loads.in(absence.isShownBy(choice.condition()) ? choice.whenTrue() : choice.whenFalse()).stream()
                        .anyMatch(load -> !Values.uses(load, read.place()));
    }

    private boolean runsOnMiss(Place load, Operation read) {
        // Optional's orElseGet and Mono's switchIfEmpty take the load as a lambda.
        return load.scope().guardsSince(read.place()).stream()
                        .anyMatch(guard -> Values.uses(guard, read.place()) && absence.isShownBy(guard))
                || (load.scope().kind() == Scope.Kind.CALLBACK
                        && !load.scope().equals(read.place().scope()));
    }

    private static boolean comparesWithInput(Value condition, Place read) {
        return Values.contains(
                condition,
                part -> part instanceof Value.Call call
                        && call.meaningByName() == Meaning.EQUALS
                        && Values.uses(call, read)
                        && Values.parts(call).stream().noneMatch(Readers::isConstant));
    }

    private static boolean isConstant(Value operand) {
        return Values.bare(operand) instanceof Value.Constant
                || (Values.bare(operand) instanceof Value.Member member && Words.isConstantLike(member.name()));
    }
}
