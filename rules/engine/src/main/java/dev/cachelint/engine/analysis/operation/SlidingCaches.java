package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;

/** Caches whose every read starts the TTL again, which spreads their expiries as {@code expireAfterAccess} does. */
record SlidingCaches(Resolver resolver) {
    /** Not so where the file reads the cache with {@code get(key, false)}. */
    boolean countsFromLastRead(Row row, Value receiver, Place place) {
        Catalogue catalogue = resolver.catalogue();
        if (!catalogue.groupsOf(catalogue.members(row.owner()).get(0)).contains(Catalogue.SLIDING)) {
            return false;
        }
        return resolver.program().codeIn(place.method().file()).stream()
                .flatMap(method -> resolver.trace(method).calls().stream())
                .filter(this::leavesTtlRunning)
                .map(read -> resolver.core(read.receiver()))
                .noneMatch(cache -> row.effect().configures()
                        ? isMadeAt(cache, place)
                        : resolver.fingerprint(cache) == resolver.fingerprint(resolver.core(receiver)));
    }

    private boolean leavesTtlRunning(Value.Call call) {
        Row row = resolver.catalogue().rowsNamed(call.name()).isEmpty()
                ? null
                : resolver.clients().row(call);
        return row != null
                && resolver.core(call.argument(row.indexOf(Role.FLAG))) instanceof Value.Constant flag
                && Boolean.FALSE.equals(flag.value());
    }

    private static boolean isMadeAt(Value cache, Place place) {
        return Values.uses(cache, place)
                || (cache instanceof Value.Creation made && made.place().equals(place));
    }
}
