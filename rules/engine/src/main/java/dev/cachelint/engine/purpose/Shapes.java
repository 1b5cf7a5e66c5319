package dev.cachelint.engine.purpose;

import dev.cachelint.engine.catalogue.Effect;
import dev.cachelint.engine.flow.Scope;
import dev.cachelint.engine.flow.Trace;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.key.Key;
import dev.cachelint.engine.model.Words;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.operation.Operations;
import dev.cachelint.engine.resolve.Resolver;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the code round a write shows about it, whatever the names. */
final class Shapes {
    /** How many earlier operations of a method are searched for the miss. */
    private static final int MAX_LOOKBACK = 64;

    private final Resolver resolver;
    private final Operations operations;
    private final Loads loads;
    private final Lexicon lexicon;
    private final Map<String, Boolean> stateFamilies = new HashMap<>();

    Shapes(Resolver resolver, Operations operations, Loads loads, Lexicon lexicon) {
        this.resolver = resolver;
        this.operations = operations;
        this.loads = loads;
        this.lexicon = lexicon;
    }

    private static Effect writeOf(Operation operation) {
        Operation write = operation.anyWrite();
        return write == null ? operation.effect() : write.effect();
    }

    boolean isDeadline(Operation operation) {
        Effect write = writeOf(operation);
        return write == Effect.SET_IF_ABSENT
                || write == Effect.INCREMENT
                || write == Effect.EXPIRE
                || operation.key().has(Key.Kind.DATE)
                || operation.key().has(Key.Kind.GENERATED)
                || loads.isGenerated(operation.command().value());
    }

    boolean isCache(Operation operation) {
        for (Operation step : operation.path()) {
            Operation miss = missBefore(step);
            if ((miss != null && isFilledAfter(miss, step)) || writesLoadedRows(step)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Operation missBefore(Operation write) {
        List<Operation> all = operations.in(write.method());
        int at = operations.indexOf(write);
        Operation found = null;
        for (Operation other : all.subList(Math.max(0, at - MAX_LOOKBACK), at)) {
            if (found == null
                    && other.effect() == Effect.GET
                    && other.place().order() < write.place().order()
                    && isSameKey(other.key(), write.key())) {
                found = other;
            }
        }
        return found;
    }

    private static boolean isSameKey(Key one, Key other) {
        return one.identity().equals(other.identity())
                || (!one.family().isEmpty() && one.family().equals(other.family()));
    }

    private boolean isFilledAfter(Operation miss, Operation write) {
        Predicate<Value.Call> afterMiss = load -> !load.place().method().equals(miss.method())
                || load.place().order() > miss.place().order();
        if (loads.in(write.command().value()).stream().anyMatch(afterMiss)) {
            return true;
        }
        // The empty marker for a row that the load did not find.
        return isEmptyMarker(write.command().value())
                && write.command().guards().stream()
                        .anyMatch(guard -> testsAbsence(guard)
                                && loads.in(guard).stream()
                                        .anyMatch(load -> !load.place().equals(miss.place()) && afterMiss.test(load)));
    }

    private boolean isEmptyMarker(Value value) {
        return loads.isMarker(value)
                || Values.bare(value) instanceof Value.Creation
                || Values.nameOf(value).startsWith("empty");
    }

    /** {@code row == null} or {@code rows.isEmpty()}, and not the negation of either. */
    private static boolean testsAbsence(Value guard) {
        return absence(guard, true);
    }

    private static boolean absence(Value guard, boolean holds) {
        Value test = Values.bare(guard);
        if (test instanceof Value.Arithmetic logic) {
            return switch (logic.operator()) {
                case NOT -> absence(logic.left(), !holds);
                case AND, OR -> absence(logic.left(), holds) || absence(logic.right(), holds);
                case EQUAL -> holds;
                case NOT_EQUAL, GREATER -> !holds;
                default -> false;
            };
        }
        List<String> words = Words.of(Values.nameOf(test));
        boolean present =
                words.contains("not") || words.contains("non") || words.contains("present") || words.contains("has");
        return present ? !holds : holds && !Collections.disjoint(words, Set.of("null", "empty", "blank"));
    }

    private boolean writesLoadedRows(Operation step) {
        Operation write = step.write() == null ? step : step.write();
        for (Scope loop : write.place().scope().loops()) {
            if (Values.changesIn(step.command().value(), loop)
                    && Values.changesIn(step.command().keyValue(), loop)
                    && loads.in(step.command().value()).stream().anyMatch(loads::isQuery)) {
                return true;
            }
        }
        return false;
    }

    /** Whether Redis holds the only copy: a marker, an entry that grows, or one that readers cannot do without. */
    boolean holdsState(Operation operation, boolean loaded) {
        Value value = operation.command().value();
        if (!loaded && (writeOf(operation) == Effect.APPEND || (loads.isMarker(value) && !isPlaceholder(value)))) {
            return true;
        }
        for (Operation step : operation.path()) {
            Operation read = missBefore(step);
            if (read != null && Values.uses(step.command().value(), read.place())) {
                return true;
            }
        }
        String family = operation.key().family();
        return stateFamilies.computeIfAbsent(
                family,
                absent -> operations.onKeysLike(operation.key()).stream().anyMatch(this::showsState));
    }

    /** Text that stands for some data, or for a missing row, and is no flag such as "1" or "true". */
    private boolean isPlaceholder(Value value) {
        if (lexicon.says(Lexicon.Weight.ABSENT, Names.of(value))) {
            return true;
        }
        return resolver.core(value) instanceof Value.Constant constant
                && constant.value() instanceof String text
                && !text.matches("(?i)\\d*|true|false|y|n|yes|no|ok|on|off|done|success|sent|x");
    }

    private boolean showsState(Operation other) {
        if (other.effect() == Effect.INCREMENT
                || other.effect() == Effect.SET_IF_ABSENT
                || loads.isGenerated(other.command().value())) {
            return true;
        }
        if (other.effect() != Effect.GET) {
            return false;
        }
        for (Trace.Test test : resolver.trace(other.method()).tests()) {
            // A cache's reader loads on a miss. One that fails, or compares the entry with input, depends on it.
            if (Values.uses(test.condition(), other.place())
                    && loads.in(test.condition()).stream()
                            .allMatch(load ->
                                    load.place().order() <= other.place().order())
                    && (test.rejects() || comparesWithInput(test.condition()))) {
                return true;
            }
        }
        return lexicon.says(Lexicon.Weight.STRONG, List.of(other.method().name()));
    }

    private static boolean comparesWithInput(Value condition) {
        return Values.contains(
                condition,
                part -> part instanceof Value.Call call
                        && call.name().startsWith("equals")
                        && Values.parts(call).stream()
                                .noneMatch(operand -> Values.bare(operand) instanceof Value.Constant
                                        || (Values.bare(operand) instanceof Value.Member member
                                                && Words.isConstantLike(member.name()))));
    }
}
