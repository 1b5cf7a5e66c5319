package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.family.Reading.Habit;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Dependents;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Follows what a reader does on a hit and on a miss. */
record Readers(Resolver resolver, SourceCalls calls, StoredValues values, ReadProofs proofs) {
    /** A write of the same keys, as the reader's method sees it. */
    record Fill(Place place, Value value) {}

    /**
     * The reading in one method.
     *
     * @param fills the method's writes, and its calls of methods that write
     * @param readAgain whether the method reads the key once more, as after a refill
     * @param inCaller turns a value into what the outermost caller sees, who may have passed the loader
     */
    Reading of(Place read, List<Fill> fills, boolean readAgain, UnaryOperator<Value> inCaller) {
        CacheRead lookup = new CacheRead(resolver, read);
        List<Value.Call> onMiss = SourceCalls.withReferences(lookup.callsOnMiss());
        List<Fill> refills = fills.stream()
                .filter(fill -> fill.place.order() > read.order() && lookup.sideOf(fill.place) == CacheRead.Side.MISS)
                .toList();
        boolean served = readAgain || isServed(lookup);
        Optional<Trace.Exit> refusal = lookup.exits(CacheRead.Side.HIT).stream()
                .filter(exit -> exit.isThrow() || (exit.value() != null && !lookup.isUsedBy(exit.value())))
                .findFirst();
        List<Value.Call> loads = onMiss.stream()
                .filter(call -> !lookup.isUsedBy(call.receiver()) && calls.isLoad(call))
                .toList();
        Optional<Value.Call> act =
                onMiss.stream().flatMap(call -> acts(call, inCaller)).findFirst();
        if (loads.size() == 1 && calls.isLoaderCall(loads.get(0))) {
            Reading passed = ofLoader(read, loads.get(0).receiver(), inCaller);
            if (passed.habit() == Habit.DOES_WITHOUT) {
                return new Reading(Habit.MAKES_UP, loads.get(0).place());
            }
        }
        Optional<Value.Call> load = loads.stream()
                .filter(call -> marksAbsence(call, refills)
                        || ((served || refusal.isEmpty()) && standsIn(call, lookup, fills, refills, served)))
                .filter(call -> act.isEmpty() || (served && loads.stream().anyMatch(calls::isQuery)))
                .filter(call -> act.isEmpty()
                        || fills.isEmpty()
                        || fills.stream().noneMatch(fill -> holdsOutcome(inCaller.apply(fill.value), act.get()))
                        || isGetOrCreate(call, act.get()))
                .findFirst();
        if (load.isPresent()) {
            Optional<Finding.Related> inRedis = onMiss.stream()
                    .filter(call -> fills.stream().noneMatch(fill -> fill.place.equals(call.place()))
                            && calls.actsInRedis(call))
                    .findFirst()
                    .map(call -> new Finding.Related(
                            call.place().location(), "a miss also changes another key, with " + call.name()));
            List<Value.Call> besideFills = onMiss.stream()
                    .filter(call -> call.meaningByName() != Meaning.PUT
                            || !resolver.callees().targets(call).isEmpty()
                            || fills.stream().noneMatch(fill -> fill.place.equals(call.place())))
                    .toList();
            return new Reading(
                    Habit.LOADS,
                    load.get().place(),
                    doubt(besideFills, inCaller).or(() -> inRedis));
        }
        if (refusal.isPresent()
                && (!served
                        || (refusal.get().isThrow()
                                && lookup.exits(CacheRead.Side.MISS).stream().noneMatch(Trace.Exit::isThrow)))
                && (onMiss.stream().anyMatch(calls::isLoad)
                        || !fills.isEmpty()
                        || act.isPresent()
                        || refusal.get().isThrow())) {
            return new Reading(Habit.REFUSES, refusal.get().place());
        }
        if (act.isPresent() && !refills.isEmpty()) {
            return new Reading(Habit.ACTS, act.get().place());
        }
        Optional<Value.Call> comparison = lookup.users(Value.Call.class).stream()
                .filter(call -> comparesWithInput(call, lookup))
                .findFirst();
        if (comparison.isPresent()) {
            return new Reading(Habit.CHECKS_INPUT, comparison.get().place());
        }
        return loadedLater(lookup, fills)
                .or(() -> loadedByHelper(lookup))
                .or(() -> refills.stream()
                        .filter(fill -> !values.isBlank(fill.value))
                        .findFirst()
                        .map(fill -> new Reading(Habit.REFILLS, fill.place)))
                .orElseGet(() -> new Reading(handsOn(lookup) ? Habit.HANDS_ON : Habit.DOES_WITHOUT, read));
    }

    /** A library's own read-through, such as {@code cache.get(key, loader)}. */
    Reading ofLoader(Place read, Value function, UnaryOperator<Value> inCaller) {
        Value.Call invocation = new Value.Call(
                function, LibraryFacts.BUILT_IN.namesOf(Meaning.INVOKE).get(0), List.of(), Value.Access.EXPLICIT, read);
        List<Value.Call> run = behind(invocation, inCaller);
        boolean unseen = !(resolver.core(inCaller.apply(function)) instanceof Value.Closure);
        Optional<Value.Call> load = run.stream().filter(calls::isLoad).findFirst();
        Optional<Value.Call> act =
                run.stream().flatMap(call -> calls.actIn(call).stream()).findFirst();
        if (unseen) {
            return new Reading(
                    Habit.LOADS, read, Optional.of(new Finding.Related(read.location(), "the loader cannot be seen")));
        }
        if (load.isEmpty() || (act.isPresent() && run.stream().noneMatch(calls::isQuery))) {
            boolean computes = !(resolver.core(invocation) instanceof Value.Closure)
                    && run.stream().anyMatch(call -> !makesNothing(call))
                    && run.stream().noneMatch(Generators::generates);
            return act.map(call -> new Reading(Habit.ACTS, call.place()))
                    .orElse(new Reading(computes ? Habit.REFILLS : Habit.DOES_WITHOUT, read));
        }
        return new Reading(Habit.LOADS, load.get().place(), doubt(run, inCaller));
    }

    /** {@code this::zero}, {@code Bucket::new} or {@code emptyList()}. */
    private boolean makesNothing(Value.Call call) {
        List<Method> bodies = resolver.callees().targets(call);
        return bodies.isEmpty()
                ? Term.EMPTY_MAKING.starts(call.name()) || values.isBlank(call)
                : bodies.stream().allMatch(body -> resolver.trace(body).calls().isEmpty());
    }

    /** Whether a hit's content is used, and not only tested for. */
    private boolean isServed(CacheRead lookup) {
        return lookup.users(Trace.Exit.class).stream()
                        .anyMatch(exit -> !exit.isThrow() && !isTest(Objects.requireNonNull(exit.value())))
                || lookup.users(Value.Call.class).stream()
                        .anyMatch(call -> !call.place().equals(lookup.place())
                                && !isTest(call)
                                && call.meaningByName() != Meaning.SAME
                                && !Term.LOCAL_WORK.isIn(Values.nameOf(call.receiver())));
    }

    private static boolean isTest(Value value) {
        return Values.bare(value) instanceof Value.Call call
                ? call.meaningByName() != Meaning.PEEK
                        && (call.meaningByName() == Meaning.EQUALS
                                || Term.PRESENT.isIn(call.name())
                                || Term.MISSING.isIn(call.name()))
                : Values.bare(value) instanceof Value.Arithmetic logic
                        && Set.of(Operator.NOT, Operator.EQUAL, Operator.NOT_EQUAL, Operator.AND, Operator.OR)
                                .contains(logic.operator());
    }

    /** Whether what the load gives takes the entry's place: in the cache, in the result, or in the same variable. */
    private boolean standsIn(Value.Call load, CacheRead lookup, List<Fill> fills, List<Fill> refills, boolean served) {
        Dependents dependents = resolver.dependentsIn(lookup.place().method());
        List<String> holders =
                lookup.users(Trace.Store.class).stream().map(Trace.Store::name).toList();
        return fills.stream()
                        .anyMatch(fill -> fill.place.equals(load.place())
                                || values.loadsIn(fill.value).stream()
                                        .anyMatch(source -> source.place().equals(load.place())))
                // BeanUtils.copyProperties(row, view) fills the view without a trace in its value.
                || (served
                        && calls.isQuery(load)
                        && refills.stream()
                                .anyMatch(fill -> !values.isMarker(fill.value)
                                        && resolver.kindOf(StoredValues.unconverted(fill.value)) != Role.Kind.NUMBER
                                        && !(Values.bare(fill.value) instanceof Value.Arithmetic)))
                || lookup.fallbacks().stream().anyMatch(fallback -> Values.uses(fallback, load.place()))
                || (served
                        && (dependents.storesOf(load.place()).stream().anyMatch(store -> holders.contains(store.name()))
                                || (isReturned(lookup.users(Trace.Exit.class))
                                        && isReturned(dependents.of(load.place(), Trace.Exit.class)))));
    }

    private static boolean isReturned(List<Trace.Exit> exits) {
        return exits.stream().anyMatch(exit -> !exit.isThrow());
    }

    /** {@code if (row == null) redis.set(key, "")}, which spares the next load of a row that is not there. */
    private boolean marksAbsence(Value.Call load, List<Fill> refills) {
        return calls.isQuery(load)
                && refills.stream()
                        .anyMatch(fill -> values.isBlank(fill.value)
                                && fill.place.scope().guardsSince(load.place()).stream()
                                        .limit(1)
                                        .anyMatch(guard -> Values.uses(guard, load.place())
                                                && CacheRead.presence(
                                                                        guard,
                                                                        resolver,
                                                                        part -> Values.uses(part, load.place()))
                                                                .roughly()
                                                        == CacheRead.Side.MISS
                                                && resolver
                                                        .trace(load.place().method())
                                                        .callsIn(fill.place.scope())
                                                        .stream()
                                                        .allMatch(call -> calls.actIn(call)
                                                                .isEmpty())));
    }

    /** {@code row = find(id); if (row == null) row = insert(...)} inserts only once, however often the entry expires. */
    private boolean isGetOrCreate(Value.Call load, Value.Call act) {
        return !act.place().method().equals(load.place().method())
                || new CacheRead(resolver, load.place()).sideOf(act.place()) == CacheRead.Side.MISS;
    }

    /** What the act returned, or a new object that it was given, as in {@code orders.insert(order)}. */
    private static boolean holdsOutcome(Value stored, Value.Call act) {
        return Values.uses(stored, act.place())
                || act.arguments().stream()
                        .anyMatch(argument -> Values.contains(
                                argument,
                                part -> part instanceof Value.Creation made
                                        && Values.contains(
                                                stored,
                                                own -> own instanceof Value.Creation same
                                                        && same.place().equals(made.place()))));
    }

    /** A multi-get is followed by a load of whatever it lacked, with no test that says so. */
    private Optional<Reading> loadedLater(CacheRead lookup, List<Fill> fills) {
        return fills.stream()
                .filter(fill -> fill.place.order() > lookup.place().order()
                        && (notesMisses(lookup)
                                || lookup.sideOf(fill.place) == CacheRead.Side.MISS
                                || fill.place.dependsOn(lookup.place())
                                || Values.uses(fill.value, lookup.place())))
                .filter(fill -> lookup.sideOf(fill.place) != CacheRead.Side.HIT && isServed(lookup))
                .flatMap(fill -> values.loadsIn(fill.value).stream())
                .filter(load -> load.place().method().equals(lookup.place().method())
                        && load.place().order() > lookup.place().order()
                        && Term.QUERYING.starts(load.name()))
                .findFirst()
                .map(load -> new Reading(
                        Habit.LOADS,
                        load.place(),
                        Optional.of(new Finding.Related(
                                load.place().location(),
                                "it cannot be seen that " + load.name() + " runs for every miss"))));
    }

    /** {@code orLoaded(redis.get(key), id)}. */
    private Optional<Reading> loadedByHelper(CacheRead lookup) {
        Predicate<Value> aboutEntry = part -> Values.uses(part, lookup.place());
        for (Value.Call helper : lookup.users(Value.Call.class)) {
            if (helper.access() == Value.Access.IMPLICIT
                    && resolver.core(helper) instanceof Value.Choice choice
                    && aboutEntry.test(choice.condition())) {
                boolean missFirst = CacheRead.presence(choice.condition(), resolver, aboutEntry)
                                .roughly()
                        == CacheRead.Side.MISS;
                Optional<Value.Call> load = values.loadsIn(missFirst ? choice.whenTrue() : choice.whenFalse()).stream()
                        .filter(aboutEntry.negate())
                        .findFirst();
                if (load.isPresent()) {
                    return Optional.of(
                            new Reading(Habit.LOADS, load.get().place(), proofs.unproven(Stream.of(helper))));
                }
            }
        }
        return Optional.empty();
    }

    /** {@code if (row == null) missing.add(id)}, in a loop. */
    private static boolean notesMisses(CacheRead lookup) {
        return lookup.callsOnMiss().stream()
                .anyMatch(call -> call.place().scope().loop() != null);
    }

    /** The loader that the caller passed stands for the call of it. */
    private List<Value.Call> behind(Value.Call call, UnaryOperator<Value> inCaller) {
        if (!calls.isLoaderCall(call)
                || !(resolver.core(inCaller.apply(call.receiver())) instanceof Value.Closure loader)) {
            return List.of(call);
        }
        List<Value.Call> found = new ArrayList<>();
        loader.results().stream()
                .filter(result ->
                        result instanceof Value.Call made && made.place().expr() instanceof Expr.MethodRef)
                .forEach(result -> found.add((Value.Call) result));
        if (found.isEmpty() && loader.scope().kind() == Scope.Kind.CALLBACK) {
            found.addAll(resolver.trace(loader.scope().start().method()).callsIn(loader.scope()));
        }
        return found;
    }

    private Stream<Value.Call> acts(Value.Call call, UnaryOperator<Value> inCaller) {
        return behind(call, inCaller).stream().flatMap(each -> calls.actIn(each).stream());
    }

    private Optional<Finding.Related> doubt(List<Value.Call> onMiss, UnaryOperator<Value> inCaller) {
        return proofs.unproven(onMiss.stream()
                .flatMap(call -> proofs.loaderCallsIn(call).findAny().isEmpty()
                        ? Stream.of(call)
                        : Stream.concat(proofs.loaderCallsIn(call), proofs.besideLoaders(call)))
                .flatMap(call -> behind(call, inCaller).stream()));
    }

    private static boolean comparesWithInput(Value.Call call, CacheRead lookup) {
        return call.meaningByName() == Meaning.EQUALS
                && !Values.parts(call).stream()
                        .filter(part -> !Words.isTypeLike(Values.nameOf(part)))
                        .allMatch(lookup::isUsedBy)
                && Values.parts(call).stream()
                        .map(Values::bare)
                        .noneMatch(operand -> operand instanceof Value.Constant
                                || (operand instanceof Value.Member member && Words.isConstantLike(member.name())))
                && Values.parts(call).stream()
                        .map(StoredValues::unconverted)
                        .map(Values::bare)
                        .anyMatch(operand -> operand instanceof Value.Call read
                                && read.place().equals(lookup.place()));
    }

    private boolean handsOn(CacheRead lookup) {
        Method method = lookup.place().method();
        boolean fails = lookup.exits(CacheRead.Side.MISS).stream().anyMatch(Trace.Exit::isThrow)
                || lookup.users(Value.Call.class).stream().anyMatch(call -> call.meaningByName() == Meaning.OR_THROW);
        return !fails
                && !TypeGroup.ENDPOINT.isOn(method.declaration().modifiers())
                && (isReturned(lookup.users(Trace.Exit.class))
                        || (!lookup.exits(CacheRead.Side.HIT).isEmpty()
                                && !method.returnType().is(TypeGroup.VOID)));
    }
}
