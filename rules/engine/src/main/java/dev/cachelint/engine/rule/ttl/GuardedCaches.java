package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.spring.CacheAnnotations;
import dev.cachelint.engine.analysis.spring.CacheMethod;
import dev.cachelint.engine.analysis.spring.SpringCaching;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The starter takes over the caches that {@code cache-lint.caches} names, whatever TTL their manager has. */
record GuardedCaches(Facts facts, Operation configuration) {
    boolean isSpringCache() {
        return configuration.effect() == Effect.CACHE_TTL
                && new Client(facts, configuration).dialect().is("shared-by-named-caches");
    }

    /** Whether an {@code entryTtl} is left with no cache to serve. */
    boolean areAll() {
        return isSpringCache()
                && !caching().values(KnownProperty.GUARDED_CACHE).isEmpty()
                && !served().isEmpty()
                && unguarded().isEmpty();
    }

    List<String> unguarded() {
        return served().stream()
                .filter(cache -> !caching().isGuarded(cache, ""))
                .toList();
    }

    private SpringCaching caching() {
        return SpringCaching.around(configuration.method(), facts.resolver());
    }

    /** The caches that it is registered for by name, else all that no other configuration is. */
    private List<String> served() {
        Map<Boolean, List<String>> registered = facts.resolver().trace(configuration.method()).calls().stream()
                .filter(call -> call.arguments().size() == 2
                        && (call.meaningByName() == Meaning.PUT || Term.CONFIGURING_ONE_CACHE.has(call.name())))
                .collect(Collectors.partitioningBy(
                        call -> Values.uses(call.argument(1), configuration.place()),
                        Collectors.mapping(
                                call -> new CacheAnnotations(facts.resolver()).text(call.argument(0)),
                                Collectors.toList())));
        List<String> own = registered.getOrDefault(true, List.of());
        boolean isDefault = own.isEmpty()
                || facts.resolver().trace(configuration.method()).calls().stream()
                        .anyMatch(call -> Term.CONFIGURING_ALL_CACHES.has(call.name())
                                && call.arguments().size() == 1
                                && Values.bare(call.argument(0)) instanceof Value.Call given
                                && Values.uses(given, configuration.place()));
        return Stream.concat(
                        own.stream(),
                        !isDefault
                                ? Stream.empty()
                                : caching().methods(TypeGroup.NAMED_CACHE).stream()
                                        .map(CacheMethod::cache)
                                        .filter(cache -> cache.isEmpty()
                                                || !registered
                                                        .getOrDefault(false, List.of())
                                                        .contains(cache)))
                .distinct()
                .toList();
    }
}
