package dev.cachelint.engine;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.rule.length.WrapperTtl;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Writes what was learnt about a wrapper as a row, for a front end that sees it only as bytecode. */
final class InferredRows {
    /** Of a wrapper that does several things, the row tells the first of these. */
    private static final List<Effect> TELLING = List.of(
            Effect.SET_IF_ABSENT,
            Effect.INCREMENT,
            Effect.SET,
            Effect.WRITE_IF_ABSENT,
            Effect.WRITE,
            Effect.APPEND,
            Effect.EDIT,
            Effect.LOCK,
            Effect.GET,
            Effect.EXISTS,
            Effect.EXPIRE,
            Effect.READ_TTL,
            Effect.DELETE);

    private final Facts facts;

    InferredRows(Facts facts) {
        this.facts = facts;
    }

    List<String> all() {
        Set<String> rows = new TreeSet<>();
        facts.operations().all().stream()
                .map(Operation::method)
                .distinct()
                .forEach(method ->
                        facts.failures().isolate(method, () -> of(method).forEach(row -> rows.add(row.toString()))));
        return List.copyOf(rows);
    }

    /** One row for the method's class, and one for each interface or superclass that declares it. */
    private List<Row> of(Method method) {
        List<Operation> operations = facts.operations().in(method).stream()
                .filter(operation -> TELLING.contains(operation.effect())
                        && keyParameter(operation) >= 0
                        && (operation.key().isOpen()
                                || operation.leavesTtlOpen()
                                || !operation.key().hasBusinessWord()))
                .sorted(Comparator.comparing(operation -> TELLING.indexOf(operation.effect())))
                .toList();
        if (operations.isEmpty() || method.isPrivate() || !method.isCallable()) {
            return List.of();
        }
        return method.owner().lineage().stream()
                .filter(type -> type instanceof SourceType source
                        && source.methods(method.name()).stream().anyMatch(method::overrides))
                .map(type -> row(type, method, operations))
                .toList();
    }

    private Row row(Type owner, Method method, List<Operation> operations) {
        Operation main = operations.get(0);
        Role[] roles = new Role[method.parameters().size()];
        Arrays.fill(roles, Role.OTHER);
        int key = keyParameter(main);
        for (Value source : Values.sources(main.stored())) {
            if (source instanceof Value.Parameter stored && stored.index() != key) {
                roles[stored.index()] = Role.VALUE;
                break;
            }
        }
        boolean many = method.declaration().varargs();
        roles[key] = many && key == roles.length - 1 ? Role.KEYS : Role.KEY;
        boolean ownTtl = false;
        for (Operation timed : main.effect().reads() ? List.<Operation>of() : operations) {
            if (timed.expires() && timed.key().identity().equals(main.key().identity())) {
                ownTtl |= !markLifetime(timed, roles);
            }
        }
        if (many && roles[roles.length - 1] != Role.KEYS) {
            roles[roles.length - 1] = Role.REST;
        }
        String pattern = main.key().pattern().replace(' ', '_');
        int wildcard = pattern.indexOf('*');
        Type returned = method.returnType();
        boolean givesLock = main.effect() == Effect.LOCK
                && !facts.resolver().clients().groups(returned).isEmpty();
        return new Row(
                owner.name(),
                List.of(method.name()),
                List.of(roles),
                main.effect(),
                givesLock ? returned.name() : "",
                pattern.substring(0, wildcard),
                pattern.substring(wildcard + 1),
                ownTtl);
    }

    /** The parameter that is the key's only wildcard, or -1. */
    private static int keyParameter(Operation operation) {
        List<Key.Wildcard> wildcards = operation.key().wildcards();
        Value wildcard = wildcards.size() == 1 ? Values.bare(wildcards.get(0).value()) : Value.UNKNOWN;
        return wildcard instanceof Value.Parameter parameter ? parameter.index() : -1;
    }

    /** False where no parameter gives the TTL in a whole unit. */
    private boolean markLifetime(Operation timed, Role[] roles) {
        Lifetime lifetime = timed.command().lifetime();
        if (lifetime == null || timed.command().row().ownTtl()) {
            return false;
        }
        if (Values.bare(lifetime.value()) instanceof Value.Parameter passed && lifetime.role() != Role.AMOUNT) {
            roles[passed.index()] = lifetime.role();
            return true;
        }
        WrapperTtl ttl = WrapperTtl.of(facts.amounts(), timed)
                .filter(found -> roles[found.count()] != Role.KEY)
                .orElse(null);
        Scale scale = ttl == null ? null : ttl.scale(null, List.of()).orElse(null);
        if (ttl == null || scale == null) {
            return false;
        }
        roles[ttl.count()] = ttl.takesDuration() ? Role.DURATION : ttl.unit() >= 0 ? Role.AMOUNT : roleOf(scale);
        if (ttl.unit() >= 0) {
            roles[ttl.unit()] = Role.UNIT;
        }
        return true;
    }

    private static Role roleOf(Scale scale) {
        return switch (scale) {
            case MILLISECONDS -> Role.MILLIS;
            case SECONDS -> Role.SECONDS;
            case MINUTES -> Role.MINUTES;
            case HOURS -> Role.HOURS;
            case DAYS -> Role.DAYS;
        };
    }
}
