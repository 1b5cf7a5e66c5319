package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.family.Reading.Habit;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.key.Segments;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every operation of the project on keys of one pattern, and what they show together. */
public final class KeyFamily {
    private final Resolver resolver;
    private final Operations operations;
    private final Readers readers;
    private final List<Operation> members;
    private final List<Operation> writes;
    private final Supplier<List<StrayUses.Use>> strays;
    private final Supplier<Optional<Verdict>> stateWrite;
    private final Supplier<List<Finding.Related>> doubts;
    private final Memo<Operation, Optional<Place>> earlierValues;
    private final Memo<Operation, Boolean> refills;
    private final Map<Method, List<Operation>> byMethod = new HashMap<>();
    private final List<Reading> readings = new ArrayList<>();

    /** The members are outermost, so each is seen with all that its callers know. */
    KeyFamily(Readers readers, Keys keys, Operations operations, List<Operation> members) {
        this.strays = readers.resolver()
                .revisions()
                .once(() -> members.stream()
                        .map(Operation::key)
                        .filter(Key::hasBusinessWord)
                        .limit(1)
                        .flatMap(key -> new StrayUses(readers, keys, operations, key).find(members).stream())
                        .toList());
        this.resolver = readers.resolver();
        this.operations = operations;
        this.readers = readers;
        this.members = members;
        this.earlierValues = resolver.revisions().memo(this::findEarlierValue);
        this.refills = resolver.revisions().memo(this::runsOnMiss);
        this.stateWrite = resolver.revisions().once(() -> new StateWrites(this, readers.values()).first());
        this.doubts = resolver.revisions().once(() -> new Doubts(this, readers.values()).find());
        this.writes =
                members.stream().filter(member -> member.effect().writes()).toList();
        members.stream()
                .flatMap(member -> member.path().stream())
                .distinct()
                .forEach(step -> byMethod.computeIfAbsent(step.method(), absent -> new ArrayList<>())
                        .add(step));
        members.stream()
                .filter(member -> member.effect().reads() && !precedesEviction(member))
                .flatMap(read -> Stream.of(reading(read))
                        .filter(reading -> reading.habit() != Habit.HANDS_ON || !followsHit(read)))
                .distinct()
                .sorted(Comparator.comparing(Reading::habit))
                .forEach(readings::add);
    }

    /** From the most telling to the least. */
    List<Reading> readings() {
        return readings;
    }

    boolean has(Habit habit) {
        return readings.stream().anyMatch(reading -> reading.habit() == habit);
    }

    /** What the first write that shows state says. */
    Optional<Verdict> stateWrite() {
        return stateWrite.get();
    }

    List<Finding.Related> doubts() {
        return doubts.get();
    }

    List<Operation> members() {
        return members;
    }

    List<StrayUses.Use> strays() {
        return strays.get();
    }

    /** The operations of other families that may meet the same entries. */
    List<Operation> overlapping() {
        Set<Operation> own = Set.copyOf(members);
        Set<List<Object>> seen = new HashSet<>();
        return members.stream()
                .map(Operation::key)
                .filter(key -> seen.add(key.hasAlternatives() ? key.identity() : List.of(Segments.of(key))))
                .flatMap(key -> Stream.concat(operations.perhapsOn(key).stream(), operations.onAnyKey().stream()))
                .distinct()
                .filter(other -> other.isOutermost() && other.path().stream().noneMatch(own::contains))
                .toList();
    }

    List<Operation> writes() {
        return writes;
    }

    /** The operations of the family in the same method. A general wrapper's steps serve other families too. */
    private List<Operation> beside(Operation step) {
        return step.key().family().isEmpty() || step.key().isOpen()
                ? operations.onSameKey(step)
                : byMethod.getOrDefault(step.method(), List.of());
    }

    /** {@code if (hasKey(key)) delete(key)} asks nothing about the entry. */
    private boolean precedesEviction(Operation read) {
        return read.effect() == Effect.EXISTS
                && read.path().stream()
                        .anyMatch(step -> Term.REMOVING.isIn(step.method().name())
                                && operations.in(step.method()).stream()
                                        .allMatch(other ->
                                                other.effect() == Effect.EXISTS || other.effect() == Effect.DELETE));
    }

    /** The read after {@code hasKey(key)}; the test speaks for both. */
    private boolean followsHit(Operation read) {
        return read.effect() == Effect.GET
                && read.path().stream()
                        .anyMatch(step -> readsBefore(step)
                                .anyMatch(test -> test.effect() == Effect.EXISTS
                                        && new CacheRead(resolver, test.place()).sideOf(step.place())
                                                == CacheRead.Side.HIT));
    }

    /** From the client call outwards, until a method does something about the miss. */
    private Reading reading(Operation read) {
        List<Operation> path = read.path();
        Reading best = null;
        for (int i = path.size() - 1; i >= 0 && (best == null || best.habit() != Habit.LOADS); i--) {
            Operation step = path.get(i);
            boolean again = beside(step).stream()
                    .anyMatch(other -> other.effect() == Effect.GET
                            && other.place().order() > step.place().order());
            Reading here = step.command().row().effect() == Effect.LOAD && step.inner() == null
                    ? readers.ofLoader(
                            step.place(),
                            beside(step).stream()
                                    .filter(other -> other.place().equals(step.place()))
                                    .map(Operation::stored)
                                    .reduce((first, last) -> last)
                                    .orElseThrow(),
                            value -> read.seenFromHere(value, step))
                    : readers.of(step.place(), fills(step), again, value -> read.seenFromHere(value, step));
            boolean open = best == null
                    || best.habit() == Habit.HANDS_ON
                    || best.habit() == Habit.DOES_WITHOUT
                    || here.habit() == Habit.LOADS;
            best = open ? here : best;
        }
        return Objects.requireNonNull(best);
    }

    private List<Readers.Fill> fills(Operation read) {
        List<Readers.Fill> fills = new ArrayList<>();
        // A call of an interface is one write for each implementation.
        Set<List<Object>> seen = new HashSet<>();
        beside(read).stream()
                .filter(other -> other.effect().writes())
                .filter(write -> seen.add(List.of(write.place(), resolver.fingerprint(write.stored()))))
                .forEach(write -> fills.add(new Readers.Fill(write.place(), write.stored())));
        for (Operation write : fills.isEmpty() ? writes() : List.<Operation>of()) {
            // A method that loads and writes by itself, such as refresh(id), does not pass its write on.
            for (Value.Call call : read.method().mentions(write.method().name())
                    ? resolver.trace(read.method()).callsAfter(read.place().order())
                    : List.<Value.Call>of()) {
                if (call.name().equals(write.method().name())
                        && resolver.callees().mayRun(call, write.method())) {
                    fills.add(new Readers.Fill(call.place(), new Binding(write.method(), call).apply(write.stored())));
                }
            }
        }
        return fills;
    }

    /** Whether the write runs only after a miss of its key. */
    public boolean followsMiss(Operation write) {
        return refills.of(write.general());
    }

    private boolean runsOnMiss(Operation write) {
        return write.path().stream()
                .anyMatch(step -> readsBefore(step)
                        .anyMatch(read ->
                                new CacheRead(resolver, read.place()).sideOf(step.place()) == CacheRead.Side.MISS));
    }

    private Stream<Operation> readsBefore(Operation step) {
        Set<List<Object>> seen = new HashSet<>();
        return beside(step).stream()
                .filter(read -> read.effect().reads()
                        && read.place().order() < step.place().order()
                        && seen.add(List.of(read.place(), read.effect())));
    }

    /** The read whose result goes into what the write stores, on a hit too. */
    public Optional<Place> earlierValueOf(Operation write) {
        return earlierValues.of(write);
    }

    private Optional<Place> findEarlierValue(Operation write) {
        for (Operation step : write.path()) {
            Optional<Place> read = readsBefore(step)
                    .map(Operation::place)
                    .filter(place -> readers.values()
                            .isMadeFrom(step.stored(), call -> call.place().equals(place)))
                    .filter(place -> new CacheRead(resolver, place).mayRunOnHit(step.place()))
                    .findFirst();
            if (read.isPresent()) {
                return read;
            }
        }
        // cart = find(id); cart.add(item); save(cart), where find is a read-through of the same keys.
        return Values.sources(write.stored()).stream()
                .filter(Value.Call.class::isInstance)
                .map(Value.Call.class::cast)
                .filter(call -> members.stream()
                        .anyMatch(read -> read.effect() == Effect.GET
                                && read.method().name().equals(call.name())
                                && !read.method().equals(write.method())
                                && resolver.callees().mayRun(call, read.method())))
                .map(Value.Call::place)
                .findFirst();
    }

    /**
     * {@code row = readThrough(id); row.setStock(stocks.get(id)); put(row)}, where the edit runs after a load as after a
     * hit, and takes nothing from the entry or the caller. An entry that vanished would come back the same.
     */
    boolean isRedoneAfterLoad(Operation write, Place read) {
        List<Value.Call> edits = Values.sources(write.stored()).stream()
                .flatMap(part -> part instanceof Value.Changed changed && changed.latest() instanceof Value.Call edit
                        ? Stream.of(edit)
                        : Stream.empty())
                .toList();
        return read.method().equals(write.method())
                && new CacheRead(resolver, read).sideOf(write.place()) == CacheRead.Side.EITHER
                && readings.stream()
                        .anyMatch(reading ->
                                reading.habit() == Habit.LOADS && Values.uses(write.stored(), reading.place()))
                && !edits.isEmpty()
                && edits.stream()
                        .allMatch(edit -> Words.first(edit.name()).equals("set")
                                && edit.arguments().stream().allMatch(given -> isReadAfresh(given, read)));
    }

    private boolean isReadAfresh(Value value, Place entry) {
        return !Values.uses(value, entry)
                && Values.bare(value) instanceof Value.Call call
                && (readers.calls().isQuery(call) || readers.calls().readsRedis(call));
    }

    /** Whether a method on the way to the write also changes the data where it is kept. */
    public boolean writesToSource(Operation write) {
        return write.path().stream()
                .anyMatch(step -> (step.equals(write) || !step.key().isOpen())
                        && readers.calls().writesToSource(step.method()));
    }

    /** Where a count that grew in Redis is read and saved to the database, which lags behind until then. */
    Optional<Place> flush() {
        if (writes.stream().noneMatch(write -> write.effect() == Effect.INCREMENT)) {
            return Optional.empty();
        }
        return members.stream()
                .filter(member -> member.effect() == Effect.GET)
                .filter(read ->
                        beside(read).stream().noneMatch(other -> other.effect().writes()))
                .flatMap(read -> resolver.dependentsIn(read.method()).of(read.place(), Value.Call.class).stream())
                .filter(readers.calls()::stores)
                .map(Value.Call::place)
                .findFirst();
    }
}
