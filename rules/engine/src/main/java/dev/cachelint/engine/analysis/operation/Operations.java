package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.key.Segments;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.semantic.resolve.UnnamedOverrides;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every operation of a project. */
public final class Operations {
    private final Revisions revisions;
    private final CallSites sites;
    private final Supplier<OperationIndex> linked;
    private OperationIndex index = new OperationIndex();
    private Set<SourceFile> clientFiles = Set.of();
    // Inputs, so that an answer depends on the operations that it asked for, and not on all.
    private final Memo<Method, List<Operation>> byMethod;
    private final Memo<Place, List<Operation>> byPlace;
    private final Memo<LocalKey, List<Operation>> byKey;
    private final Memo<String, List<Operation>> byFamily;
    private final Memo<SourceFile, Boolean> concerned;
    private final Supplier<List<Operation>> all;
    private final Supplier<List<Operation>> withAlternatives;
    private final Supplier<List<Operation>> heedingExpiry;
    private final Supplier<List<Operation>> onAnyKey;
    private final Memo<Method, List<Value.Call>> callers;

    /** There are none before {@link #find}. */
    public Operations(Resolver resolver, Amounts amounts, Keys keys, Failures failures, boolean everything) {
        revisions = resolver.revisions();
        sites = new CallSites(resolver, failures, everything);
        Summaries summaries = new Summaries(resolver, amounts, keys, sites);
        linked = revisions.once(() -> new Worklist(resolver, summaries, sites, failures).run());
        byMethod = revisions.input(method -> index.in(method));
        byPlace = revisions.input(place -> index.at(place));
        byKey = revisions.input(key -> index.on(key));
        byFamily = revisions.input(family -> index.inFamily(family));
        concerned = revisions.input(file -> index.files().contains(file) || clientFiles.contains(file));
        callers = revisions.memo(this::findCalls);
        all = those(operation -> true);
        withAlternatives = those(operation -> operation.key().hasAlternatives());
        heedingExpiry = those(operation -> operation.effect().heedsExpiry());
        onAnyKey = revisions.once(() -> heedingExpiry.get().stream()
                .filter(operation -> operation.effect() == Effect.READ_TTL
                        && Values.contains(
                                operation.command().keyValue(),
                                part -> part instanceof Value.Call builder
                                        && resolver.kindOf(builder) == Role.Kind.TEXT
                                        && new UnnamedOverrides(resolver).mayServe(builder)))
                .toList());
    }

    private Supplier<List<Operation>> those(Predicate<Operation> test) {
        return revisions.once(
                () -> revisions.read(() -> index.all().stream().filter(test).toList()));
    }

    /** The first step of each revision. */
    public void find() {
        index = linked.get();
        clientFiles = Set.copyOf(sites.clientFiles());
    }

    /** Whether the file names a client or has an operation. */
    public boolean concern(SourceFile file) {
        return concerned.of(file);
    }

    /** Those with an operation. */
    public List<SourceFile> files() {
        return revisions.read(() -> List.copyOf(index.files()));
    }

    /** In the order in which they run. */
    public List<Operation> in(Method method) {
        return byMethod.of(method);
    }

    /** The calls of any method. It parses the files that may hold one. */
    public List<Value.Call> callsOf(Method method) {
        return method.isCallable() ? callers.of(method) : List.of();
    }

    private List<Value.Call> findCalls(Method method) {
        sites.parseCallersAhead(List.of(method));
        return sites.of(method).stream().map(CallSite::call).toList();
    }

    /** All that one call does. */
    public List<Operation> at(Place place) {
        return byPlace.of(place);
    }

    public List<Operation> all() {
        return all.get();
    }

    /** The operations of the same method on the same key, itself among them, in order. */
    public List<Operation> onSameKey(Operation operation) {
        return on(operation.localKey());
    }

    public List<Operation> on(LocalKey key) {
        return byKey.of(key);
    }

    /** The operations on keys of this kind, anywhere. */
    public List<Operation> onKeysLike(Key key) {
        return inFamily(key.family());
    }

    /**
     * Those whose keys may be this one: where a condition picks words of either, or where a count or a look at the TTL
     * has a variable in the place of a word.
     */
    public List<Operation> perhapsOn(Key key) {
        Segments segments = Segments.of(key);
        return revisions.watch(() -> Stream.concat(
                        (key.hasAlternatives() ? all : withAlternatives)
                                .get().stream().filter(other -> key.mayEqual(other.key())),
                        heedingExpiry.get().stream().filter(other -> segments.mayEqual(Segments.of(other.key()))))
                .toList());
    }

    /** The looks at a TTL whose key a lambda or an anonymous class may build, so that it can be any. */
    public List<Operation> onAnyKey() {
        return onAnyKey.get();
    }

    public List<Operation> inFamily(String family) {
        return byFamily.of(family);
    }
}
