package dev.cachelint.engine.analysis.family;

import static dev.cachelint.engine.analysis.family.StateWrites.state;

import dev.cachelint.engine.analysis.family.Reading.Habit;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Batch;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.finding.Verdict.Kind;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Lexicon.Weight;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The verdict on one use of a TTL, from its key family. Behaviour outranks names. */
record KeyVerdict(
        Operation use, KeyFamily family, StoredValues values, Names names, Optional<Location> expiryListener) {
    Verdict decide() {
        return ownShape()
                .or(this::strongWord)
                .or(this::changedInRedis)
                .or(this::loadedOnMiss)
                .or(this::readAsState)
                .or(this::plainWord)
                .or(this::neverLoaded)
                .or(this::loadedRows)
                .or(this::weakSigns)
                .orElseGet(this::byDefault);
    }

    private Operation write() {
        Operation step = use.path().stream()
                .filter(each -> each.write() != null)
                .findFirst()
                .orElse(use);
        return Objects.requireNonNullElse(step.write(), use);
    }

    private Optional<Verdict> ownShape() {
        if (write().effect() == Effect.EXPIRE) {
            return state(use.place(), "it renews the TTL of an entry that it did not write");
        }
        StateWrites writes = new StateWrites(family, values);
        for (Key.Wildcard part : use.key().wildcards()) {
            if ((part.kind() == Key.Kind.GENERATED && !writes.isSavedRow(write()))
                    || (part.kind() == Key.Kind.DATE && part.readsClock())) {
                return state(
                        use.place(),
                        part.kind() == Key.Kind.DATE
                                ? "the key holds the present date or time"
                                : "the key is made up on the spot");
            }
        }
        return writes.shapeOf(write(), use.stored());
    }

    private boolean handsOverId() {
        Value stored = StoredValues.unconverted(use.stored());
        return Term.ID.ends(Values.nameOf(stored))
                && !(stored instanceof Value.Call call && !call.arguments().isEmpty());
    }

    private Optional<Verdict> word(Weight weight, String where, List<String> candidates) {
        return names.verdict(use, weight, where, candidates);
    }

    private Optional<Verdict> strongWord() {
        return word(Weight.STRONG, "the key", Names.ofKey(use))
                .or(() -> word(Weight.STRONG, "the TTL's name", Names.ofTtl(use)))
                .or(() -> word(
                        Weight.STRONG,
                        "a part of the key",
                        Names.ofKeyWildcards(use).stream()
                                // The rows of a film's session are loaded by its id.
                                .filter(name -> !(family.has(Habit.LOADS)
                                        && Term.ID.ends(name)
                                        && values.loadsIn(use.stored()).stream().anyMatch(values.calls()::isQuery)))
                                .toList()))
                .or(() -> word(Weight.STRONG, "the value's name", Names.ofStored(use.stored())));
    }

    private Optional<Verdict> changedInRedis() {
        Optional<Place> flush = family.flush();
        if (flush.isPresent()) {
            return state(flush.get(), "it is counted in Redis, and saved from there later");
        }
        Optional<Value.Call> change =
                family.has(Habit.LOADS) || values.rowsOf(use.stored()).isPresent()
                        ? family.strays().stream()
                                .filter(StrayUses.Use::changes)
                                .map(StrayUses.Use::call)
                                .findFirst()
                        : Optional.empty();
        if (change.isPresent()) {
            return Optional.of(Verdict.of(
                    Kind.LIKELY_STATE,
                    change.get().place().location(),
                    change.get().name() + " may change it in Redis alone"));
        }
        return family.stateWrite();
    }

    private Optional<Verdict> loadedOnMiss() {
        if (!family.has(Habit.LOADS)) {
            return Optional.empty();
        }
        List<Finding.Related> unproven = new ArrayList<>(family.doubts());
        plainWord()
                .or(() -> word(Weight.STRONG, "a part of the key", Names.ofKeyWildcards(use)))
                .ifPresent(word -> unproven.addAll(word.reasons()));
        List<Finding.Related> reasons = family.readings().stream()
                .filter(reading -> reading.habit() == Habit.LOADS)
                .map(Reading::reason)
                .distinct()
                .toList();
        return Optional.of(new Verdict(
                unproven.isEmpty() ? Kind.PROVEN_CACHE : Kind.LIKELY_CACHE,
                reasons,
                Stream.concat(unproven.stream(), ttlUses()).distinct().toList()));
    }

    /** Code that depends on when the entry expires, though it is a cache. */
    private Stream<Finding.Related> ttlUses() {
        return Stream.concat(
                family.members().stream()
                        .filter(member -> member.effect() == Effect.READ_TTL)
                        .map(read -> new Finding.Related(
                                read.place().location(), read.method() + " reads the remaining TTL")),
                expiryListener.stream()
                        .map(listener -> new Finding.Related(listener, "the project listens for keys that expire")));
    }

    private Optional<Verdict> readAsState() {
        return family.readings().stream()
                .filter(Reading::showsState)
                .findFirst()
                .map(reading -> new Verdict(Kind.STATE, List.of(reading.reason()), List.of()));
    }

    private Optional<Verdict> plainWord() {
        return word(Weight.PLAIN, "the key", Names.ofKey(use))
                .or(() -> word(Weight.PLAIN, "the TTL's name", Names.ofTtl(use)))
                .or(() -> family.has(Habit.LOADS)
                        ? Optional.empty()
                        : word(Weight.PLAIN, "the method's name", Names.ofCallingMethods(use))
                                .or(() -> word(Weight.STRONG, "the method's name", Names.ofMethods(use))));
    }

    /** Nobody hands things over in bulk: a loop of loaded rows is a warm-up, whatever its readers do. */
    private Optional<Verdict> neverLoaded() {
        if (family.readings().isEmpty()
                || family.has(Habit.HANDS_ON)
                || family.has(Habit.REFILLS)
                || Batch.loopOf(write()).or(() -> Batch.loopOf(use)).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(new Verdict(
                Kind.STATE,
                family.readings().stream().map(Reading::reason).distinct().toList(),
                List.of()));
    }

    private Optional<Verdict> likely(Place place, String reason) {
        Finding.Related doubt = family.readings().isEmpty()
                ? new Finding.Related(
                        use.place().location(),
                        "no reader of these keys can be seen, so nothing shows that a miss is only a reload")
                : family.readings().get(0).objection();
        return Optional.of(new Verdict(
                Kind.LIKELY_CACHE,
                List.of(new Finding.Related(place.location(), reason)),
                Stream.concat(Stream.of(doubt), ttlUses()).toList()));
    }

    private Optional<Verdict> loadedRows() {
        if (expiryListener.isPresent() && family.readings().isEmpty()) {
            return Optional.of(Verdict.of(
                    Kind.LIKELY_STATE,
                    expiryListener.get(),
                    "nothing reads the key, and the project listens for keys that expire"));
        }
        Optional<Value.Call> query =
                Batch.loopOf(write()).or(() -> Batch.loopOf(use)).isPresent() || family.has(Habit.REFILLS)
                        ? values.loadsIn(use.stored()).stream()
                                .filter(values.calls()::isQuery)
                                .findFirst()
                        : values.rowsOf(use.stored());
        return word(Weight.STRONG, "the class's name", Names.ofClasses(use))
                .or(() -> query.filter(any -> !handsOverId() && (use.key().isReadable() || family.has(Habit.REFILLS)))
                        .flatMap(call -> likely(call.place(), "it holds what " + call.name() + " loaded")));
    }

    private Optional<Verdict> weakSigns() {
        Value stored = use.stored();
        boolean queried = values.loadsIn(stored).stream().anyMatch(values.calls()::isQuery);
        String shape = write().effect() == Effect.APPEND
                        && values.rowsOf(stored).isEmpty()
                        && !(queried && Batch.loopOf(write()).isPresent())
                ? "it grows by what is added to it"
                : values.isFlag(stored) && use.key().spellings().stream().noneMatch(Term.ABSENT::isIn)
                        ? "it holds a mere flag"
                        : handsOverId()
                                ? "it hands an id over to a later request"
                                : use.key().has(Key.Kind.DATE) ? "the key holds a date" : "";
        return word(Weight.WEAK, "the key", Names.ofKey(use))
                .or(() -> word(Weight.WEAK, "the TTL's name", Names.ofTtl(use)))
                .or(() -> word(Weight.WEAK, "the method's name", Names.ofCallingMethods(use)))
                .or(() -> word(Weight.CLASS, "the class's name", Names.ofClasses(use)))
                .or(() -> queried || Names.ofStored(stored).stream().anyMatch(Term.ABSENT::isIn)
                        ? Optional.empty()
                        : word(Weight.WEAK, "the value's name", Names.ofStored(stored))
                                .or(() -> word(Weight.PLAIN, "the value's name", Names.ofStored(stored))))
                .or(() -> shape.isEmpty()
                        ? Optional.empty()
                        : Optional.of(Verdict.of(Kind.LIKELY_STATE, use.place().location(), shape)));
    }

    private Verdict byDefault() {
        return use.key().isReadable() || family.has(Habit.REFILLS)
                ? likely(use.place(), Verdicts.NO_SIGN).orElseThrow()
                : Verdict.of(
                        Kind.UNKNOWN,
                        use.place().location(),
                        "the key is built where it cannot be read, and nothing shows a load");
    }
}
