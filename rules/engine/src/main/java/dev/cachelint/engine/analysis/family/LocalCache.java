package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a cache's declaration, builder and users show about its entries. */
final class LocalCache {

    private final Resolver resolver;
    private final List<TypeRef> arguments = new ArrayList<>();
    private final List<Value> loaders = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();

    LocalCache(Resolver resolver, Operation operation) {
        this.resolver = resolver;
        for (Operation step : operation.path()) {
            Method method = step.method();
            Trace trace = resolver.trace(method);
            if (Names.isMadeBy(trace.result(), step)) {
                keptIn(method.owner().field(method.name()), method.declaration().returnType());
            }
            for (Trace.Store store : trace.stores()) {
                if (Names.isMadeBy(store.value(), step)) {
                    keptIn(store.isField() ? method.owner().field(store.name()) : null, store.type());
                }
            }
            for (Value.Call call : trace.calls()) {
                if (call.name().startsWith("build") && Names.isMadeBy(call.receiver(), step)) {
                    loaders.addAll(call.arguments());
                }
            }
        }
    }

    private void keptIn(@Nullable Field field, TypeRef type) {
        arguments.addAll((field == null ? type : field.variable().type()).arguments());
        if (field != null) {
            fields.add(field);
        }
    }

    List<String> typeNames() {
        return arguments.stream()
                .map(type -> type.name().replaceFirst("^([a-z]\\w*\\.)+", ""))
                .toList();
    }

    /** Flags, counters and locks, or a loader that only makes an empty record: nothing here could be loaded again. */
    boolean holdsState() {
        return loaders.isEmpty()
                ? !arguments.isEmpty()
                        && TypeGroup.LIVE_STATE.has(typeNames().get(arguments.size() - 1))
                        && !isReadThrough()
                : !loads();
    }

    boolean loads() {
        return loaders.stream().anyMatch(LocalCache::loads);
    }

    private static boolean loads(Value loader) {
        if (Values.bare(loader) instanceof Value.Call call
                && Values.nameOf(call.receiver()).endsWith("Loader")) {
            return loads(call.argument(0));
        }
        return !(Values.bare(loader) instanceof Value.Closure closure)
                || closure.results().stream().anyMatch(LocalCache::isLoaded);
    }

    private static boolean isLoaded(Value result) {
        return !(Values.bare(result) instanceof Value.Closure)
                && Values.contains(
                        result,
                        part -> part instanceof Value.Call call
                                && !Term.EMPTY_MAKING.starts(call.name())
                                && !Generators.generates(call));
    }

    /** Whether its class reads it with {@code get(key, loader)}. */
    boolean isReadThrough() {
        return calls("get").anyMatch(call -> loads(call.argument(1)));
    }

    /** Whether all that its class puts in it is made on the spot, from no load. */
    boolean isFilledByHand(Loads loads) {
        List<Value> stored = calls("put").map(call -> call.argument(1)).toList();
        return !stored.isEmpty()
                && !isReadThrough()
                && stored.stream().allMatch(value -> loads.in(value).isEmpty() && isMade(Values.bare(value)));
    }

    private static boolean isMade(Value value) {
        return value instanceof Value.Creation
                || (value instanceof Value.Call call && call.name().equals("build"));
    }

    /** The calls with two arguments that its class makes on it. */
    private Stream<Value.Call> calls(String name) {
        return fields.stream()
                .flatMap(field -> field.owner().code().stream()
                        .filter(method -> method.mentions(field.name()))
                        .flatMap(method -> resolver.trace(method).calls().stream())
                        .filter(call -> call.name().equals(name)
                                && call.arguments().size() == 2
                                && Values.nameOf(call.receiver()).equals(field.name())));
    }
}
