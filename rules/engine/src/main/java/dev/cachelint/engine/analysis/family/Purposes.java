package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Lexicon;
import dev.cachelint.engine.knowledge.Lexicon.Weight;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Weighs the evidence for what a TTL is for. */
public final class Purposes {
    private final Resolver resolver;
    private final Lexicon lexicon;
    private final Names names;
    private final Loads loads;
    private final WriteContext shapes;
    private final Readers readers;
    private final Map<Operation, Evidence> known = new HashMap<>();

    /** One kind of key that a TTL is used for, and the caller that shows best what it is. */
    public record Use(Operation operation, Evidence evidence) {}

    public Purposes(Resolver resolver, Keys keys, Operations operations, Lexicon lexicon) {
        this.resolver = resolver;
        this.lexicon = lexicon;
        this.names = new Names(resolver, keys);
        this.loads = new Loads(resolver, operations);
        this.readers = new Readers(resolver, operations, loads, lexicon);
        this.shapes = new WriteContext(resolver, operations, loads, lexicon);
    }

    /** A TTL chosen in a wrapper may serve several kinds of key. */
    public List<Use> usesOf(Operation site) {
        Map<Object, Use> byKind = new LinkedHashMap<>();
        for (Operation operation : site.outermost()) {
            String family = operation.key().family();
            Use use = new Use(operation, known.computeIfAbsent(operation, this::weigh));
            byKind.merge(
                    family.isEmpty() ? operation : family,
                    use,
                    (one, other) -> other.evidence.compareTo(one.evidence) < 0 ? other : one);
        }
        return List.copyOf(byKind.values());
    }

    /** What this method and its wrappers show, whatever the callers add. */
    public Evidence of(Operation operation) {
        return known.computeIfAbsent(operation, this::weigh);
    }

    /** For a cache that an annotation declares, which loads on a miss by its nature. */
    public Evidence ofAnnotated(List<String> cacheNames, Method annotated) {
        if (lexicon.says(Weight.PLAIN, cacheNames)) {
            return Evidence.DEADLINE_WORD;
        }
        if (annotated.isCallable()) {
            return lexicon.says(Weight.STRONG, List.of(annotated.name()))
                    ? Evidence.DEADLINE_CONTEXT
                    : Evidence.CACHE_SHAPE;
        }
        boolean deadline = lexicon.says(Weight.WEAK, cacheNames)
                || lexicon.says(Weight.STRONG, List.of(annotated.owner().simpleName()));
        return deadline ? Evidence.DEADLINE_CONTEXT : Evidence.SILENT;
    }

    /** What the code calls a whole cache, or nothing. */
    public String cacheName(Operation operation) {
        List<String> found = names.ofCache(operation);
        return found.isEmpty() ? "" : found.get(found.size() - 1);
    }

    private Evidence weigh(Operation operation) {
        return operation.effect().configures() ? wholeCache(operation) : entry(operation);
    }

    private Evidence entry(Operation operation) {
        Key key = operation.key();
        Value value = operation.stored();
        if (shapes.isDeadline(operation)) {
            return Evidence.DEADLINE_SHAPE;
        }
        List<String> keyText = key.spellings();
        keyText.addAll(Names.ofClient(operation));
        List<String> stored = names.ofStored(value);
        if (lexicon.says(Weight.PLAIN, keyText)
                || lexicon.says(Weight.PLAIN, Names.ofTtl(operation))
                || lexicon.says(Weight.STRONG, Names.ofKeyWildcards(operation))
                || lexicon.says(Weight.STRONG, stored)) {
            return Evidence.DEADLINE_WORD;
        }
        if (shapes.isCache(operation)) {
            return Evidence.CACHE_SHAPE;
        }
        List<String> methods = Names.ofMethods(operation);
        List<String> classes = Names.ofClasses(operation);
        if (lexicon.says(Weight.PLAIN, methods) || lexicon.says(Weight.STRONG, classes)) {
            return Evidence.DEADLINE_CONTEXT;
        }
        Readers.Habit habit = readers.of(key);
        if (habit == Readers.Habit.LOADS_ON_MISS) {
            return Evidence.LOADED;
        }
        boolean loaded = loads.in(value).stream().anyMatch(loads::isQuery);
        // Nobody hands things over in bulk; a loop of keys is a warm-up, whatever its readers do.
        if (habit == Readers.Habit.STATE
                || (habit == Readers.Habit.DOES_WITHOUT && !WriteContext.isBatch(operation))
                || lexicon.says(Weight.WEAK, keyText)
                || lexicon.says(Weight.WEAK, Names.ofTtl(operation))
                || lexicon.says(Weight.WEAK, Names.ofCallingMethods(operation))
                || lexicon.says(Weight.CLASS, classes)
                || (!loaded && (lexicon.says(Weight.WEAK, stored) || lexicon.says(Weight.PLAIN, stored)))
                || shapes.holdsState(operation)) {
            return Evidence.DEADLINE_CONTEXT;
        }
        return !key.isReadable() ? Evidence.UNREADABLE : loaded ? Evidence.LOADED : Evidence.SILENT;
    }

    private Evidence wholeCache(Operation operation) {
        List<String> cache = names.ofCache(operation);
        if (lexicon.says(Weight.PLAIN, cache) || lexicon.says(Weight.PLAIN, Names.ofTtl(operation))) {
            return Evidence.DEADLINE_WORD;
        }
        LocalCache local = new LocalCache(resolver, operation);
        if (lexicon.says(Weight.STRONG, local.typeNames())) {
            return Evidence.DEADLINE_WORD;
        }
        if (local.holdsState() && !lexicon.says(Weight.ABSENT, cache)) {
            return Evidence.DEADLINE_SHAPE;
        }
        if (local.loads() && !lexicon.says(Weight.STRONG, Names.ofClasses(operation))) {
            return Evidence.CACHE_SHAPE;
        }
        if (lexicon.says(Weight.WEAK, cache)
                || lexicon.says(Weight.STRONG, Names.ofMethods(operation))
                || (local.isFilledByHand(loads) && !lexicon.says(Weight.ABSENT, cache))
                || lexicon.says(Weight.STRONG, Names.ofClasses(operation))
                || lexicon.says(Weight.CLASS, Names.ofClasses(operation))) {
            return Evidence.DEADLINE_CONTEXT;
        }
        return local.isReadThrough() ? Evidence.CACHE_SHAPE : Evidence.SILENT;
    }
}
