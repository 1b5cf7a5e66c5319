package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Dependents;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** One read of a cache in one method, and what runs there on a hit and on a miss. */
final class CacheRead {
    enum Side {
        HIT,
        MISS,
        EITHER,
        /** A hit that also passed another test: {@code row != null && row.isFresh()}. */
        SOME_HITS,
        MISS_OR_OTHER_HITS;

        Side opposite() {
            return switch (this) {
                case HIT -> MISS;
                case MISS -> HIT;
                case SOME_HITS -> MISS_OR_OTHER_HITS;
                case MISS_OR_OTHER_HITS -> SOME_HITS;
                case EITHER -> EITHER;
            };
        }

        Side roughly() {
            return this == SOME_HITS ? HIT : this == MISS_OR_OTHER_HITS ? MISS : this;
        }
    }

    private final Resolver resolver;
    private final Place place;
    private final Trace trace;
    private final Dependents dependents;
    private final Set<Value> derived = Values.identitySet();
    private final List<Scope> sureMisses = new ArrayList<>();
    private final Map<Scope, Side> sides = new LinkedHashMap<>();

    CacheRead(Resolver resolver, Place place) {
        this.resolver = resolver;
        this.place = place;
        this.trace = resolver.trace(place.method());
        this.dependents = resolver.dependentsIn(place.method());
        derived.addAll(dependents.of(place, Value.class));
        for (Scope branch : dependents.of(place, Scope.class)) {
            Side side = shownBy(branch.subject());
            // What follows the test for a marker, among the hits, is the other hits.
            boolean amongHits = side == Side.MISS_OR_OTHER_HITS && isAmongHits(branch);
            sides.put(branch, amongHits ? Side.HIT : side.roughly());
            if (side == Side.MISS) {
                sureMisses.add(branch);
            }
        }
        fallbacks()
                .forEach(fallback -> Values.sources(fallback).stream()
                        .filter(Value.Closure.class::isInstance)
                        .forEach(closure -> sides.put(((Value.Closure) closure).scope(), Side.MISS)));
        sides.keySet().removeIf(scope -> scope.order() < place.order() || sides.get(scope) == Side.EITHER);
    }

    private boolean isAmongHits(Scope branch) {
        return dependents.of(place, Scope.class).stream()
                .anyMatch(outer -> branch.isWithin(outer) && shownBy(outer.subject()) == Side.HIT);
    }

    Place place() {
        return place;
    }

    boolean isUsedBy(Value value) {
        return derived.contains(value);
    }

    <T> List<T> users(Class<T> kind) {
        return dependents.of(place, kind);
    }

    /** What {@code orElseGet} or {@code switchIfEmpty} is given. */
    List<Value> fallbacks() {
        return users(Value.Call.class).stream()
                .filter(call -> !call.place().equals(place) && isUsedBy(call.receiver()))
                .filter(call -> Set.of(Meaning.OR_ELSE, Meaning.IF_EMPTY)
                        .contains(resolver.library(call).meaning()))
                .map(call -> call.argument(call.arguments().size() - 1))
                .toList();
    }

    /** The outermost test decides: after {@code if (row == null) { row = load(); if (row != null) ... }} it is still a miss. */
    Side sideOf(Place later) {
        return sides.entrySet().stream()
                .filter(side -> later.scope().isWithin(side.getKey()))
                .map(Map.Entry::getValue)
                .max(Comparator.naturalOrder())
                .orElseGet(() -> followsHit(later) ? Side.MISS : Side.EITHER);
    }

    boolean mayRunOnHit(Place later) {
        return sureMisses.stream().noneMatch(later.scope()::isWithin)
                && (sideOf(later) != Side.MISS || !followsHit(later));
    }

    /** A hit may return from inside a {@code try} or a second {@code if}, which leaves what follows to the misses. */
    private boolean followsHit(Place later) {
        return exits(Side.HIT).stream()
                .anyMatch(exit -> returnsEntry(exit) && exit.place().order() < later.order());
    }

    /** What was read, or after {@code hasKey(key)} what a second read of that key gives. */
    private boolean returnsEntry(Trace.Exit exit) {
        Value result = exit.value();
        return result != null
                && !exit.isThrow()
                && (isUsedBy(result)
                        || trace.calls().stream()
                                .filter(read -> read.place().equals(place)
                                        && read.arguments().size() == 1)
                                .anyMatch(read -> Values.contains(
                                        result,
                                        part -> part instanceof Value.Call again
                                                && again.place().order() > place.order()
                                                && Values.same(
                                                        Values.bare(again.argument(0)),
                                                        Values.bare(read.argument(0))))));
    }

    List<Trace.Exit> exits(Side side) {
        return sides.entrySet().stream()
                .filter(each -> each.getValue() == side)
                .flatMap(each -> trace.exitsIn(each.getKey()).stream())
                .filter(exit -> side == Side.MISS
                        || sides.entrySet().stream()
                                .noneMatch(other -> other.getValue() == Side.MISS
                                        && exit.place().scope().isWithin(other.getKey())))
                .toList();
    }

    List<Value.Call> callsOnMiss() {
        Set<Value.Call> calls = Values.identitySet();
        List<Value.Call> found = new ArrayList<>();
        sides.forEach((scope, side) -> {
            if (side == Side.MISS) {
                found.addAll(trace.callsIn(scope));
            }
        });
        for (Value fallback : fallbacks()) {
            Values.sources(fallback).stream()
                    .filter(Value.Call.class::isInstance)
                    .map(Value.Call.class::cast)
                    .filter(call -> call.place().order() > place.order())
                    .forEach(found::add);
        }
        exits(Side.HIT).stream()
                .filter(this::returnsEntry)
                .findFirst()
                .ifPresent(exit -> trace.callsAfter(exit.place().order()).stream()
                        .filter(call -> sideOf(call.place()) == Side.MISS)
                        .forEach(found::add));
        return found.stream().filter(calls::add).toList();
    }

    /** What it means that a condition holds: {@code row == null}, {@code !rows.isEmpty()}, {@code redis.hasKey(key)}. */
    private Side shownBy(Value condition) {
        return isUsedBy(condition) ? presence(condition, resolver, this::isUsedBy) : Side.EITHER;
    }

    static Side presence(Value condition, Resolver resolver, Predicate<Value> aboutEntry) {
        return resolver.limits().step(() -> read(Values.bare(condition), resolver, aboutEntry));
    }

    private static Side read(Value test, Resolver resolver, Predicate<Value> aboutEntry) {
        if (test instanceof Value.Arithmetic logic) {
            Value subject = aboutEntry.test(logic.left()) ? logic.left() : logic.right();
            Value other = Values.same(subject, logic.left()) ? logic.right() : logic.left();
            return switch (logic.operator()) {
                case NOT -> presence(subject, resolver, aboutEntry).opposite();
                case AND, OR -> {
                    Side first = presence(subject, resolver, aboutEntry);
                    Side second = aboutEntry.test(other) ? presence(other, resolver, aboutEntry) : Side.EITHER;
                    Side known = first == Side.EITHER ? second : first;
                    yield first == second
                            ? first
                            : logic.operator() == Operator.AND
                                    ? known == Side.HIT ? Side.SOME_HITS : known
                                    : known == Side.MISS ? Side.MISS_OR_OTHER_HITS : known;
                }
                case EQUAL -> equality(subject, other, resolver, aboutEntry);
                case NOT_EQUAL -> equality(subject, other, resolver, aboutEntry).opposite();
                case GREATER, GREATER_OR_EQUAL ->
                    isSmall(other) ? Values.same(subject, logic.left()) ? Side.HIT : Side.MISS : Side.EITHER;
                case LESS, LESS_OR_EQUAL ->
                    isSmall(other) ? Values.same(subject, logic.left()) ? Side.MISS : Side.HIT : Side.EITHER;
                // An instanceof.
                case OTHER -> Side.HIT;
                default -> Side.EITHER;
            };
        }
        if (!(test instanceof Value.Call call)) {
            return test instanceof Value.Handed ? Side.HIT : Side.EITHER;
        }
        LibraryCall library = call.meaningByName() == Meaning.EQUALS || call.meaningByName() == Meaning.SAME
                ? resolver.library(call)
                : null;
        if (library != null) {
            boolean first = aboutEntry.test(library.operand(0));
            return library.meaning() == Meaning.SAME
                    ? presence(library.operand(0), resolver, aboutEntry)
                    : equality(library.operand(first ? 0 : 1), library.operand(first ? 1 : 0), resolver, aboutEntry);
        }
        if (Term.PRESENT.isIn(call.name()) || Term.MISSING.isIn(call.name())) {
            return Term.PRESENT.isIn(call.name()) ? Side.HIT : Side.MISS;
        }
        Value spelt = Conditions.spelledOut(call, resolver);
        return Values.same(spelt, call)
                ? Side.EITHER
                : presence(
                        spelt,
                        resolver,
                        part -> Values.contains(
                                part, each -> aboutEntry.test(each) || isReadWithin(each, call, aboutEntry)));
    }

    /** A helper such as {@code isMissing(id)} is given no entry, since it makes the read itself. */
    private static boolean isReadWithin(Value part, Value.Call helper, Predicate<Value> aboutEntry) {
        return part instanceof Value.Call inner
                && inner.via() != null
                && Values.parts(helper).stream().noneMatch(aboutEntry);
    }

    private static Side equality(Value subject, Value other, Resolver resolver, Predicate<Value> aboutEntry) {
        Value constant = Values.bare(other) instanceof Value.Member ? resolver.core(other) : Values.bare(other);
        if (constant instanceof Value.Constant known && known.value() instanceof Boolean truth) {
            return truth
                    ? presence(subject, resolver, aboutEntry)
                    : presence(subject, resolver, aboutEntry).opposite();
        }
        return Values.isNull(constant)
                        || (isSmall(constant)
                                && Values.bare(subject) instanceof Value.Call size
                                && size.meaningByName() == Meaning.SIZE)
                ? Side.MISS
                // A marker such as "null" or "1".
                : constant instanceof Value.Constant marker && marker.value() instanceof String
                        ? Side.SOME_HITS
                        : Side.EITHER;
    }

    private static boolean isSmall(Value value) {
        return Values.bare(value) instanceof Value.Constant constant
                && constant.value() instanceof Number number
                && number.doubleValue() <= 1;
    }
}
