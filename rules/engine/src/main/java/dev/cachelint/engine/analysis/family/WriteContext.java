package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the code round a write shows about it, whatever the names. */
final class WriteContext {

    private final Resolver resolver;
    private final Operations operations;
    private final Loads loads;
    private final Lexicon lexicon;
    private final MissTests absence;

    WriteContext(Resolver resolver, Operations operations, Loads loads, Lexicon lexicon) {
        this.resolver = resolver;
        this.operations = operations;
        this.loads = loads;
        this.lexicon = lexicon;
        this.absence = new MissTests(resolver);
    }

    private static Effect writeOf(Operation operation) {
        Operation write = operation.anyWrite();
        return write == null ? operation.effect() : write.effect();
    }

    boolean isDeadline(Operation operation) {
        Effect write = writeOf(operation);
        return write == Effect.SET_IF_ABSENT
                || write == Effect.WRITE_IF_ABSENT
                || write == Effect.INCREMENT
                || write == Effect.EDIT
                || write == Effect.EXPIRE
                || operation.key().has(Key.Kind.DATE)
                || operation.key().has(Key.Kind.GENERATED)
                || loads.isGenerated(operation.stored());
    }

    boolean isCache(Operation operation) {
        if (operation.command().row().effect() == Effect.LOAD) {
            return true;
        }
        for (Operation step : operation.path()) {
            Operation miss = missBefore(step);
            if ((miss != null && isFilledAfter(miss, step)) || writesLoadedRows(step)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Operation missBefore(Operation write) {
        for (Operation other : operations.in(write.method())) {
            if (other.effect().reads()
                    && other.place().order() < write.place().order()
                    && isSameKey(other.key(), write.key())) {
                return other;
            }
        }
        return null;
    }

    private static boolean isSameKey(Key one, Key other) {
        return one.identity().equals(other.identity())
                || (!one.family().isEmpty() && one.family().equals(other.family()));
    }

    private boolean isFilledAfter(Operation miss, Operation write) {
        Predicate<Value.Call> afterMiss = load -> !load.place().method().equals(miss.method())
                || load.place().order() > miss.place().order();
        if (loads.in(write.stored()).stream().anyMatch(afterMiss)) {
            return true;
        }
        // The empty marker for a row that the load did not find.
        return isEmptyMarker(write.stored())
                && write.place().scope().guardsSince(miss.place()).stream()
                        .anyMatch(guard -> absence.isShownBy(guard)
                                && loads.in(guard).stream()
                                        .anyMatch(load -> !load.place().equals(miss.place()) && afterMiss.test(load)));
    }

    private boolean isEmptyMarker(Value value) {
        return loads.isMarker(value)
                || Values.bare(value) instanceof Value.Creation
                || Values.nameOf(value).startsWith("empty");
    }

    private boolean writesLoadedRows(Operation step) {
        Operation write = step.write() == null ? step : step.write();
        // Far above a key that cannot be read, a loop is more likely to be working through a queue.
        for (Scope loop : step.key().isReadable()
                        || step.inner() == null
                        || step.inner().key().isOpen()
                ? write.place().scope().loops()
                : List.<Scope>of()) {
            if (Values.changesIn(step.stored(), loop)
                    && step.key().changesIn(loop)
                    && loads.in(step.stored()).stream().anyMatch(loads::isQuery)) {
                return true;
            }
        }
        return false;
    }

    /** Whether Redis holds the only copy: a marker, or an entry that grows. */
    boolean holdsState(Operation operation) {
        Value value = operation.stored();
        if ((writeOf(operation) == Effect.APPEND && !loads.isRows(value))
                || (loads.isMarker(value) && !isPlaceholder(value))) {
            return true;
        }
        // A mere id hands something over to a later request.
        if (Words.last(Values.nameOf(Loads.unconverted(value))).equals("id")) {
            return true;
        }
        for (Operation step : operation.path()) {
            Operation read = missBefore(step);
            if (read != null && (Values.uses(step.stored(), read.place()) || isRefusedOn(read))) {
                return true;
            }
        }
        return false;
    }

    static boolean isBatch(Operation operation) {
        return operation.path().stream()
                .filter(step -> step.inner() == null || step.inner().key().isOpen())
                .anyMatch(step -> step.place().scope().loops().stream().anyMatch(step.key()::changesIn));
    }

    /** A guard against repeats throws when it finds the key. */
    private boolean isRefusedOn(Operation read) {
        return resolver.testsOf(read.place()).stream().anyMatch(Trace.Test::rejects);
    }

    /** Text that stands for some data, or for a missing row, and is no flag such as "1" or "true". */
    private boolean isPlaceholder(Value value) {
        if (lexicon.says(Lexicon.Weight.ABSENT, Values.names(value))) {
            return true;
        }
        return resolver.core(value) instanceof Value.Constant constant
                && constant.value() instanceof String text
                && !Words.of(text).stream().allMatch(Term.FLAG::has);
    }
}
