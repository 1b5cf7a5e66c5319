package dev.cachelint.engine.analysis.random;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.knowledge.Fact;
import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How random generators are seeded. */
public final class RandomSeeds {

    private static final List<String> SETTERS = LibraryFacts.BUILT_IN.namesOf(Meaning.SEED).stream()
            .filter(name -> !name.equals(Fact.CONSTRUCTOR))
            .toList();
    private static final List<String> WORDS =
            Stream.concat(SETTERS.stream(), Stream.of(Vocabulary.SEEDED)).toList();

    public enum Source {
        CONSTANT,
        CLOCK,
        /** Configured, or a parameter. */
        GIVEN,
        OTHER
    }

    /**
     * {@code new Random(value)} or {@code setSeed(value)}.
     *
     * @param generator the creation, or the receiver of the call
     */
    public record Seed(Place place, Value generator, Value value, Source source) {}

    private final Resolver resolver;
    private final Amounts amounts;
    private final Memo<Method, List<Seed>> known;

    public RandomSeeds(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.known = resolver.revisions().memo(this::find);
    }

    public static boolean mayBeIn(SourceFile file) {
        return file.vocabulary().mentionsAny(WORDS);
    }

    public List<Seed> seedsIn(Method method) {
        return WORDS.stream().anyMatch(method::mentions) ? known.of(method) : List.of();
    }

    private List<Seed> find(Method method) {
        List<Seed> seeds = new ArrayList<>();
        Trace trace = resolver.trace(method);
        for (Value.Creation creation : trace.creations()) {
            if (resolver.means(creation, Meaning.SEED)) {
                Value value = creation.arguments().get(0);
                seeds.add(new Seed(creation.place(), creation, value, sourceOf(value)));
            }
        }
        for (Value.Call call : trace.calls()) {
            if (SETTERS.contains(call.name())
                    && resolver.receiverType(call).is(TypeGroup.SEEDABLE)
                    && (!(resolver.core(call.receiver()) instanceof Value.Creation made)
                            || made.type().is(TypeGroup.SEEDABLE))) {
                seeds.add(new Seed(call.place(), call.receiver(), call.argument(0), sourceOf(call.argument(0))));
            }
        }
        return seeds;
    }

    private Source sourceOf(Value seed) {
        Amount amount = amounts.of(seed);
        if (!amount.draws().isEmpty() || amount.is(Amount.Trait.COMPUTED) || amount.is(Amount.Trait.GROWING)) {
            return Source.OTHER;
        }
        if (amount.is(Amount.Trait.OPEN)) {
            return Term.SEED.isIn(Values.nameOf(seed)) ? Source.GIVEN : Source.OTHER;
        }
        if (amount.is(Amount.Trait.CLOCK)) {
            return Source.CLOCK;
        }
        return amount.is(Amount.Trait.CONFIGURED) ? Source.GIVEN : Source.CONSTANT;
    }

    /** The seed that makes a draw repeat from node to node, if there is one. */
    public Optional<Seed> faultySeedOf(Draw draw) {
        if (draw.kind() != Draw.Kind.RANDOM) {
            return Optional.empty();
        }

        Set<Method> methods = new LinkedHashSet<>(draw.place().method().owner().code());
        if (resolver.core(draw.generator()) instanceof Value.Creation made) {
            methods.add(made.place().method());
            // A caller may have computed the seed from the key.
            if (made.arguments().size() == 1 && sourceOf(made.arguments().get(0)) == Source.OTHER) {
                return Optional.empty();
            }
        }
        return methods.stream()
                .flatMap(method -> seedsIn(method).stream())
                .filter(seed -> seed.source != Source.OTHER)
                .filter(seed -> isSameGenerator(seed.generator, draw.generator()))
                .findFirst();
    }

    private boolean isSameGenerator(Value one, Value other) {
        if (resolver.core(one) instanceof Value.Creation first
                && resolver.core(other) instanceof Value.Creation second) {
            return first.place().equals(second.place());
        }
        return resolver.fingerprint(one) == resolver.fingerprint(other);
    }

    /** Whether SeededRandom or ClockModuloJitter already speaks of this spread. */
    public boolean isFaulty(Amount amount) {
        return amount.draws().stream()
                .anyMatch(draw ->
                        draw.kind() == Draw.Kind.CLOCK || faultySeedOf(draw).isPresent());
    }
}
