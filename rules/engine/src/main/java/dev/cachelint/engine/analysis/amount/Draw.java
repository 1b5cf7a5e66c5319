package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source of spread in an amount.
 *
 * @param path the calls that lead to it, outermost first, and last the draw itself
 * @param generator what was asked for the number
 * @param sharedAt where it was stored in a field that outlives one write
 */
public record Draw(
        Kind kind,
        List<Place> path,
        Value generator,
        @Nullable Place sharedAt) {
    public enum Kind {
        RANDOM,
        /** From a key's hash, which spreads keys as well as a random number does. */
        HASH,
        CLOCK
    }

    Draw(Kind kind, Place place, Value generator) {
        this(kind, List.of(place), generator, null);
    }

    public Place place() {
        return path.get(path.size() - 1);
    }

    /** Where a method draws, or calls the helper that does. */
    public @Nullable Place placeIn(Method method) {
        return path.stream()
                .filter(place -> place.method().equals(method))
                .findFirst()
                .orElse(null);
    }

    Draw through(Place call) {
        Place here = placeIn(call.method());
        // A lambda draws where it is called, not where it is written.
        if (here != null
                && (!here.scope().isIn(Scope.Kind.CALLBACK) || call.scope().isWithin(here.scope()))) {
            return this;
        }
        List<Place> longer = new ArrayList<>(List.of(call));
        longer.addAll(path);
        return new Draw(kind, longer, generator, sharedAt);
    }

    Draw shared() {
        return sharedAt != null || kind != Kind.RANDOM ? this : new Draw(kind, path, generator, path.get(0));
    }
}
