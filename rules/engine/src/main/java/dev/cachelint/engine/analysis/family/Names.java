package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.knowledge.Lexicon.Weight;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The names that stand round an operation. */
record Names(Resolver resolver, Keys keys, Lexicon lexicon) {

    /** Probably state, where one of the names has a word of this weight. */
    Optional<Verdict> verdict(Operation use, Weight weight, String where, List<String> names) {
        return lexicon.find(weight, names)
                .map(word -> Verdict.of(
                        Verdict.Kind.LIKELY_STATE, use.place().location(), where + " has the word '" + word + "'"));
    }

    /** What fills the key, under every name that it has had. */
    static List<String> ofKeyWildcards(Operation operation) {
        List<String> names = new ArrayList<>();
        for (Operation step : operation.path()) {
            step.key().wildcards().forEach(wildcard -> names.add(wildcard.name()));
        }
        return names;
    }

    static List<String> ofTtl(Operation operation) {
        Lifetime lifetime = operation.command().lifetime();
        return lifetime == null ? List.of() : Values.names(lifetime.value());
    }

    /** What the stored value is called, looking through serializers but not into what it was built from. */
    static List<String> ofStored(Value value) {
        List<String> names = new ArrayList<>();
        for (Value source : Values.sources(
                value,
                part -> !(part instanceof Value.Named)
                        && !(part instanceof Value.Call call && SourceCalls.converts(call)))) {
            if (!(source instanceof Value.Call call && !call.arguments().isEmpty())) {
                names.add(Values.nameOf(source));
            }
            if (source instanceof Value.Named named && named.type() != null) {
                names.add(named.type().simpleName());
            }
        }
        return names;
    }

    static List<String> ofMethods(Operation operation) {

        return operation.path().stream().map(step -> step.method().name()).toList();
    }

    /** Without the general wrappers, whose names say little about one caller's key. */
    static List<String> ofCallingMethods(Operation operation) {
        return operation.path().stream()
                .filter(step -> step.equals(operation) || !step.key().isOpen())
                .map(step -> step.method().name())
                .toList();
    }

    /** With what the client is called, which for an in-process cache is all the name that its keys have. */
    static List<String> ofKey(Operation operation) {
        List<String> names = operation.key().spellings();
        if (operation.origin().call() instanceof Value.Call call
                && Values.bare(call.receiver()) instanceof Value.Member client) {
            names.add(client.name());
        }
        return names;
    }

    static List<String> ofClasses(Operation operation) {
        return operation.path().stream().map(step -> step.runner().simpleName()).toList();
    }

    /** What a whole cache is called: the variable it is kept in, and the name it is registered under. */
    List<String> ofCache(Operation operation) {
        List<String> names = new ArrayList<>();
        for (Operation step : operation.path()) {
            Trace trace = resolver.trace(step.method());
            for (Trace.Store store : trace.stores()) {
                if (isMadeBy(store.value(), step)) {
                    names.add(store.name());
                }
            }
            if (isMadeBy(trace.result(), step)) {
                names.add(step.method().name());
            }
            trace.creations().stream()
                    .filter(holder -> holder.arguments().stream().anyMatch(argument -> isMadeBy(argument, step)))
                    .flatMap(holder -> holder.arguments().stream())
                    .filter(argument -> resolver.kindOf(argument) == Role.Kind.TEXT)
                    .forEach(argument -> names.addAll(keys.of(argument).spellings()));
            for (Value.Call call : trace.calls()) {
                boolean takesCache = call.arguments().stream().anyMatch(argument -> isMadeBy(argument, step));
                for (Value argument : takesCache || call.place().equals(step.place()) || isLinkOf(call, step)
                        ? argumentsAbout(step, call)
                        : List.<Value>of()) {
                    if (resolver.kindOf(argument) == Role.Kind.TEXT) {
                        names.addAll(keys.of(argument).spellings());
                    }
                }
            }
        }
        return names;
    }

    /** {@code Map.of} lists several caches, each after its own name. */
    private List<Value> argumentsAbout(Operation step, Value.Call call) {
        for (int i = 1;
                resolver.means(call, Meaning.MAP_OF) && i < call.arguments().size();
                i += 2) {
            if (isMadeBy(call.argument(i), step)) {
                return List.of(call.argument(i - 1));
            }
        }
        return call.arguments();
    }

    private static boolean isLinkOf(Value.Call call, Operation step) {
        return step.call() instanceof Value.Call last
                && call.meaningByName() == Meaning.NEW_BUILDER
                && Values.uses(last.receiver(), call.place());
    }

    /** Whether the value is the operation's result or a later link of its chain, and not some holder of it. */
    static boolean isMadeBy(Value value, Operation step) {
        Value at = value;
        while (true) {
            if (Values.same(at, step.call())) {
                return true;
            }
            if (at instanceof Value.Named named) {
                at = named.value();
            } else if (at instanceof Value.Changed changed) {
                at = changed.latest();
            } else if (at instanceof Value.Choice choice) {
                at = choice.whenTrue();
            } else if (at instanceof Value.Call call
                    && !(step.effect() == Effect.CACHE_TTL
                            && step.command().row().names().contains(call.name()))) {
                at = call.receiver();
            } else {
                return false;
            }
        }
    }
}
