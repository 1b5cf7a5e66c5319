package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.operation.LocalKey;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gathers the operations that make up a key's family. */
final class Families {
    private final Resolver resolver;
    private final Operations operations;
    private final Memo<List<Operation>, KeyFamily> byMembers;
    private final Memo<String, KeyFamily> named;
    private final Memo<LocalFamily, KeyFamily> local;
    private final Memo<Operation, KeyFamily> inSubclass;
    private final Memo<Operation, Map<Object, List<Operation>>> callersByKind;

    private record LocalFamily(LocalKey key, String name, boolean hasBusinessWord) {}

    Families(Readers readers, Keys keys, Operations operations) {
        this.resolver = readers.resolver();
        this.operations = operations;
        Revisions revisions = resolver.revisions();
        byMembers = revisions.memo(members -> new KeyFamily(readers, keys, operations, members));
        named = revisions.compared(family -> byMembers.of(outermost(operations.inFamily(family).stream(), family)));
        local = revisions.compared(this::localFamily);
        inSubclass = revisions.compared(this::familyInSubclass);
        callersByKind = revisions.memo(this::sortCallers);
    }

    /** A key with no words of its own is known only to the methods on its way, and to the like-named keys of their class. */
    KeyFamily of(Operation operation) {
        Key key = operation.key();
        if (!operation.general().equals(operation)) {
            return key.hasBusinessWord() ? inSubclass.of(operation) : of(operation.general());
        }
        return key.hasBusinessWord() && operations.onKeysLike(key).contains(operation)
                ? named.of(key.family())
                : local.of(new LocalFamily(operation.localKey(), key.family(), key.hasBusinessWord()));
    }

    private KeyFamily localFamily(LocalFamily family) {
        Stream<Operation> near = Stream.concat(
                operations.on(family.key).stream(),
                operations.inFamily(family.name).stream()
                        .filter(other -> family.hasBusinessWord
                                || other.method()
                                        .owner()
                                        .equals(family.key.method().owner())));
        return byMembers.of(outermost(near, family.name));
    }

    /** The base class's own operations, and those of the whole project on the keys that this subclass makes. */
    private KeyFamily familyInSubclass(Operation variant) {
        Operation general = variant.general();
        Stream<Operation> inherited = Stream.concat(
                operations.onSameKey(general).stream(),
                general.method().owner().code().stream()
                        .flatMap(method -> operations.in(method).stream())
                        .filter(other ->
                                other.key().pattern().equals(general.key().pattern())));
        String family = variant.key().family();
        List<Operation> members = new ArrayList<>();
        inherited.forEach(member -> {
            Map<Object, List<Operation>> sorted = callersByKind.of(member);
            List<Operation> callers = new ArrayList<>(sorted.getOrDefault(family, List.of()));
            callers.addAll(sorted.getOrDefault(variant.runner(), List.of()));
            members.addAll(callers.isEmpty() ? List.of(member) : callers);
        });
        members.addAll(outermost(operations.onKeysLike(variant.key()).stream(), family));
        return byMembers.of(members.stream().distinct().toList());
    }

    /** Each under its key's family, and under the class of each object that a call on its way is made on. */
    private Map<Object, List<Operation>> sortCallers(Operation member) {
        Map<Object, List<Operation>> sorted = new HashMap<>();
        for (Operation use : member.outermost()) {
            sorted.computeIfAbsent(use.key().family(), absent -> new ArrayList<>())
                    .add(use);
            for (Operation step : use.path()) {
                if (step.call() instanceof Value.Call call) {
                    sorted.computeIfAbsent(resolver.receiverType(call), absent -> new ArrayList<>())
                            .add(use);
                }
            }
        }
        return sorted;
    }

    private static List<Operation> outermost(Stream<Operation> members, String family) {
        return members.flatMap(member -> {
                    List<Operation> callers = member.outermost().stream()
                            .filter(use -> use.key().family().equals(family))
                            .toList();
                    return callers.isEmpty() ? Stream.of(member) : callers.stream();
                })
                .distinct()
                .toList();
    }
}
